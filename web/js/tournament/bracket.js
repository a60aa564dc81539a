// A knockout's tables, round by round.

import { t } from "../i18n/club.js";
import { drawing, each, h } from "../ui/dom.js";
import { href } from "../ui/route.js";
import { sideways } from "./standings.js";
import { seatScore } from "./words.js";

/** @typedef {{ table: number, entrants: number[], games: Api.TournamentGame[], goesOn: number[] }} Match */

/** @param {Api.Tournament} tournament @param {number} round @returns {Match[]} */
function matches({ games, byes, standings, round: current }, round) {
  /** @type {Map<number, Match>} */
  const tables = new Map();
  const next = new Set([
    ...games.flatMap((game) => (game.round === round + 1 ? game.entrants : [])),
    ...byes.flatMap((bye) => (bye.round === round + 1 ? bye.entrant : [])),
    ...standings.flatMap(({ status, entrant }) => (round === current && status === "in" ? entrant : [])),
  ]);
  /** @param {number} table @param {number[]} entrants @param {Api.TournamentGame[]} played */
  function add(table, entrants, played) {
    const before = tables.get(table);
    const all = [...new Set([...(before?.entrants ?? []), ...entrants])];
    const goesOn = all.filter((entrant) => next.has(entrant));
    tables.set(table, { table, entrants: all, games: [...(before?.games ?? []), ...played], goesOn });
  }
  for (const game of games) if (game.round === round) add(game.table, game.entrants, [game]);
  for (const bye of byes) if (bye.round === round) add(bye.table, [bye.entrant], []);
  return [...tables.values()].sort((a, b) => a.table - b.table);
}

/** @param {import("./follower.js").Follower} follower */
export function bracket(follower) {
  /** @param {Match} match @param {number} entrant */
  const line = ({ games, goesOn }, entrant) =>
    h(
      "div",
      { class: goesOn.length === 1 && goesOn[0] === entrant && "winner" },
      h("bdi", {}, follower.names[entrant]),
      !games.length && h("span.muted", {}, t("crosstable.bye")),
      games.map((game) => {
        const seat = game.entrants.indexOf(entrant);
        const title = game.decider ? t("rounds.decider") : t("common.game");
        return h(
          "a",
          { href: seat >= 0 && href({ game: game.id }), title },
          seat >= 0 && seatScore(game, seat),
        );
      }),
    );
  /** @param {() => number} round */
  const column = (round) =>
    h(
      "div.round",
      {},
      h("h3", {}, t("game.round", { round: round() })),
      each(
        h("ol"),
        () => matches(follower.state, round()),
        ({ table }) => table,
        (match) => drawing(h("li"), match, () => match().entrants.map((entrant) => line(match(), entrant))),
      ),
    );
  const rounds = () => Array.from({ length: follower.state.round }, (_, index) => index + 1);
  return h(
    "section.stack",
    { hidden: () => !follower.state.round },
    h("h2", {}, t("bracket.title")),
    sideways(
      t("bracket.title"),
      each(h("div.bracket"), rounds, (round) => round, column),
    ),
  );
}
