// The server's values in a player's words.

import { day, dotted, exactDuration } from "../i18n/format.js";
import { t, tOf } from "../i18n/translate.js";
import { h } from "./dom.js";
import { href } from "./route.js";

export const KINDS = { hex: "Hex", chexs: "Chexs" };

/** Of the Chexs armies, in order. */
export const COLOURS = ["white", "black", "red", "green", "blue", "yellow"];

/** @param {number} army */
export const colourName = (army) => tOf("colour", COLOURS[army]);

/** Each seat's name. Guests and bots may share one, and then a colour or a number tells them apart. @param {Api.Summary} game */
export function names({ seats, rules, source }) {
  const plain = seats.map(
    (player, seat) =>
      player?.name ?? t(source === "imported" ? "seat.unnamed" : "seat.numbered", { number: seat + 1 }),
  );
  return plain.map((name, seat) =>
    plain.indexOf(name) === plain.lastIndexOf(name)
      ? name
      : `${name} (${rules.kind === "chexs" ? colourName(seat) : seat + 1})`,
  );
}

/** The end of a player's id, which is its random part. It tells guests of one name apart. @param {Api.Player} player */
export const guestTag = ({ id }) => `#${id?.slice(-4)}`;

/** @param {Api.Summary} game */
export function gameTitle({ rules, seats }) {
  return rules.kind === "hex" ? `Hex ${rules.size}×${rules.size}` : t("game.chexs", { count: seats.length });
}

/** @param {Api.Clock | null} clock */
function timeControl(clock) {
  if (!clock) return t("game.noClock");
  if ("per_move" in clock) return t("game.perMove", { time: exactDuration(clock.per_move) });
  const text = exactDuration(clock.initial) + (clock.increment ? ` + ${exactDuration(clock.increment)}` : "");
  return clock.cap ? t("game.capped", { clock: text, time: exactDuration(clock.cap) }) : text;
}

/** The clock and whatever else sets a game apart. @param {Api.Summary} game */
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

/** @param {Api.Summary} game */
export const freeSeats = (game) =>
  t("game.freeSeats", { count: game.seats.filter((player) => !player).length });

/** A record names a day and no zone. The server keeps that as a time in UTC. @param {Api.Summary} game */
export const gameDay = ({ started_at, created_at, source }) =>
  day(started_at ?? created_at, source === "imported" && started_at ? "UTC" : undefined);

/** The link to a player's profile, if there is one. @param {Api.Player | null} player */
export const profileHref = (player) => (player?.id && !player.bot ? href({ player: player.id }) : null);

/** @param {Api.Player} player */
export const playerLink = (player) => h("a.name", { href: profileHref(player) }, h("bdi", {}, player.name));
