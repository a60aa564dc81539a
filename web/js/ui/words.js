// The server's values in a player's words.

import { day, dotted, exactDuration } from "../i18n/format.js";
import { labels, t, tOf } from "../i18n/translate.js";
import { h } from "./dom.js";
import { href } from "./route.js";

export const KINDS = { hex: "Hex", chexs: "Chexs" };

/** Of the Chexs armies, in order. */
export const COLOURS = ["white", "black", "red", "green", "blue", "yellow"];

/** @param {number} army */
export const colourName = (army) => tOf("colour", COLOURS[army]);

/** Each seat's name. Guests and bots may share one, and then a colour or a number tells them apart. @param {Api.Summary} game */
export function names({ seats, reserved, rules, source }) {
  const plain = seats.map(
    (player, seat) =>
      (player ?? reserved[seat])?.name ??
      t(source === "imported" ? "seat.unnamed" : "seat.numbered", { number: seat + 1 }),
  );
  return plain.map((name, seat) =>
    plain.indexOf(name) === plain.lastIndexOf(name)
      ? name
      : `${name} (${rules.kind === "chexs" ? colourName(seat) : seat + 1})`,
  );
}

/** The end of a player's id, which is its random part. It tells guests of one name apart. @param {Api.Player} player */
export const guestTag = ({ id }) => `#${id?.slice(-4)}`;

/** @param {Api.Rules} rules */
export const seatCount = (rules) =>
  rules.kind === "hex" ? 2 : (rules.setup?.armies.length ?? rules.players ?? 2);

/** @param {Api.Rules} rules */
export const rulesTitle = (rules) =>
  rules.kind === "hex" ? `Hex ${rules.size}×${rules.size}` : t("game.chexs", { count: seatCount(rules) });

/** @param {Api.Summary} game */
export const gameTitle = ({ rules }) => rulesTitle(rules);

/** @param {Api.Rules} rules */
export const ruleOptions = (rules) =>
  rules.kind === "hex"
    ? [tOf("swap", rules.swap ?? "pieces"), rules.pass && t("game.passing")]
    : [rules.setup && t("game.customStart")];

/** Labels by level. @param {string} kind */
export const botLevels = (kind) => labels("bot", [1, 2, 3, 4, 5, ...(kind === "hex" ? [6] : [])]);

/** Whether it is a correspondence clock. @param {Api.Clock | null} clock */
export const isSlow = (clock) => clock !== null && "per_move" in clock;

/** @param {Api.Clock | null} clock */
function timeControl(clock) {
  if (!clock) return t("game.noClock");
  if ("per_move" in clock) return t("game.perMove", { time: exactDuration(clock.per_move) });
  const text = exactDuration(clock.initial) + (clock.increment ? ` + ${exactDuration(clock.increment)}` : "");
  const main = clock.cap ? t("game.capped", { clock: text, time: exactDuration(clock.cap) }) : text;
  if (!clock.overtime) return main;
  const periods = `${clock.overtime.periods} × ${exactDuration(clock.overtime.seconds)}`;
  return clock.initial || clock.increment ? t("game.overtime", { clock: main, periods }) : periods;
}

/** The clock and whatever else sets a game apart. @param {Pick<Api.Summary, "clock" | "rated"> & Partial<Pick<Api.Summary, "source" | "visibility">>} game */
export function terms({ clock, rated, source, visibility }) {
  const imported = source === "imported";
  const time = (clock || !imported) && timeControl(clock).replace(/(?<!,) /g, "\u00a0");
  return dotted(
    imported && t("source.imported"),
    time,
    rated && t("game.rated"),
    visibility === "unlisted" && t("game.unlisted"),
  );
}

/** @param {Api.Outcome | null} result @param {string[]} players */
export function verdict(result, players) {
  if (!result || (result.winner == null && result.reason === "unknown")) return t("result.none");
  if (result.winner == null) return tOf("drawn", result.reason) || t("result.drawn");
  const winner = { name: players[result.winner] };
  return tOf("won", result.reason, winner) || t("result.won", winner);
}

/** @param {Api.Summary} game */
export function ending(game) {
  if (game.status !== "aborted") return verdict(game.result, names(game));
  const { reason = "", seat } = game.aborted ?? {};
  const name = seat == null ? t("aborted.host") : names(game)[seat];
  return tOf("aborted", reason, { name }) || t("status.aborted");
}

/** The seats that anyone may take. @param {Api.Summary} game */
export const openSeats = ({ seats, reserved }) =>
  [...seats.keys()].filter((seat) => !seats[seat] && !reserved[seat]);

/** What a game that has not started lacks. @param {Api.Summary} game */
export function freeSeats(game) {
  const [open, empty] = [openSeats(game).length, game.seats.filter((player) => !player).length];
  if (open) return t("game.freeSeats", { count: open });
  return empty ? t("game.invited", { count: empty }) : t("game.notStarted");
}

/** A record names a day and no zone. The server keeps that as a time in UTC. @param {Api.Summary} game */
export const gameDay = ({ started_at, created_at, source }) =>
  day(started_at ?? created_at, source === "imported" && started_at ? "UTC" : undefined);

/** The link to a player's profile, if there is one. @param {Api.Player | null} player */
export const profileHref = (player) => (player?.id && !player.bot ? href({ player: player.id }) : null);

/** The link to the form for a game with this player. @param {Api.Player} player */
export const challengeHref = ({ id }) => href({ new: "", with: String(id) });

export const engineTag = () => h("span.tag.engine", {}, t("players.engine"));

/** @param {Api.Player} player */
export const playerLink = (player) => [
  h("a.name", { href: profileHref(player) }, h("bdi", {}, player.name)),
  player.engine && engineTag(),
];
