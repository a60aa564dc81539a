// The server's values in a player's words.

import { h } from "./dom.js";
import { href } from "./route.js";

export const KINDS = { hex: "Hex", chexs: "Chexs" };

/** @type {Record<string, string>} */
const REASONS = {
  connection: "by connection",
  mate: "by mate",
  resignation: "by resignation",
  timeout: "on time",
  forfeit: "by forfeit",
  stalemate: "by stalemate",
  bare_kings: "with bare kings",
  repetition: "by repetition",
  no_progress: "for lack of progress",
  agreement: "by agreement",
  move_limit: "at the move limit",
};

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string[]} items */
export const list = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {Api.Summary} game */
export const names = (game) => game.seats.map((player, seat) => player?.name ?? `Seat ${seat + 1}`);

/** @param {Api.Summary} game */
export function gameTitle({ rules, seats }) {
  return rules.kind === "hex" ? `Hex ${rules.size}×${rules.size}` : `Chexs for ${seats.length}`;
}

/** @param {number} seconds */
function span(seconds) {
  if (seconds % 86400 === 0) return count(seconds / 86400, "day");
  if (seconds % 3600 === 0) return count(seconds / 3600, "hour");
  return seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

/** The clock and whatever else sets a game apart. @param {Api.Summary} game */
export function terms({ clock, rated, source, visibility }) {
  if (source === "imported") return "Imported";
  let time = "No clock";
  if (clock && "per_move" in clock) time = `${span(clock.per_move)} a move`;
  else if (clock) time = span(clock.initial) + (clock.increment ? ` + ${clock.increment} s` : "");
  return [time.replaceAll(" ", "\u00a0"), rated && "Rated", visibility === "unlisted" && "Unlisted"]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Api.Outcome | null} result @param {string[]} players */
export function verdict(result, players) {
  if (!result || (result.winner == null && result.reason === "unknown")) return "No result recorded";
  const who = result.winner == null ? "Drawn" : `${players[result.winner]} won`;
  return `${who} ${REASONS[result.reason] ?? ""}`.trim();
}

/** @param {Api.Summary} game */
export const ending = (game) =>
  game.status === "aborted" ? "Called off" : verdict(game.result, names(game));

/** @param {string} time */
export const day = (time) => new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });

/** A name that links to its profile, if it has one. @param {Api.Player} player */
export function playerLink({ id, name, bot }) {
  const text = h("bdi", {}, name);
  return id && !bot ? h("a.name", { href: href({ player: id }) }, text) : h("span.name", {}, text);
}
