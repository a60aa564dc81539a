// A tournament's values in a player's words.

import { locale, t, tOf } from "../i18n/club.js";
import { dotted, shortMoment } from "../i18n/format.js";
import { rulesTitle, terms } from "../ui/words.js";

const scores = new Intl.NumberFormat(locale, { maximumFractionDigits: 2 });

/** @param {number} points */
export const score = (points) => (points === 0.5 ? "½" : scores.format(points));

/** @param {Api.TournamentSummary} tournament */
export const tournamentTerms = (tournament) =>
  dotted(tOf("format", tournament.format), rulesTitle(tournament.rules), terms(tournament));

/** @param {Api.TournamentSummary & Partial<Api.Tournament>} tournament */
export function progress({ status, starts_at, ends_at, format, round, rounds }) {
  if (status === "waiting" && starts_at) return t("tournament.startsAt", { time: shortMoment(starts_at) });
  if (status !== "playing") return tOf("stage", status);
  if (format === "arena") {
    return ends_at ? t("tournament.endsAt", { time: shortMoment(ends_at) }) : tOf("stage", status);
  }
  return rounds ? t("tournament.roundOf", { round, rounds }) : t("game.round", { round });
}

/** Each entrant's name, by number. Bots and guests may share one, and then a count tells them apart. @param {Api.Tournament} tournament */
export function entrantNames({ standings }) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {string[]} */
  const names = [];
  for (const { entrant, player } of standings.toSorted((a, b) => a.entrant - b.entrant)) {
    const count = (counts.get(player.name) ?? 0) + 1;
    counts.set(player.name, count);
    names[entrant] = count > 1 ? `${player.name} (${count})` : player.name;
  }
  return names;
}

/** What one seat of a game got. @param {Api.TournamentGame} game @param {number} seat */
export function seatScore({ points, status }, seat) {
  if (points) return score(points[seat]);
  return status === "playing" ? "…" : "–";
}
