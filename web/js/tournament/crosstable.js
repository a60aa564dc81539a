// Everyone's results: by rival in a round robin of pairs, and otherwise by round.

import { t } from "../i18n/club.js";
import { list } from "../i18n/format.js";
import { each, h, onChange } from "../ui/dom.js";
import { href } from "../ui/route.js";
import { seatCount } from "../ui/words.js";
import { sideways, topLines } from "./standings.js";
import { score, seatScore } from "./words.js";

/** @typedef {{ key: string, text: string, title: string, game?: string, rivals: number[] }} Result */

/** @param {import("./follower.js").Follower} follower */
export function crosstable(follower) {
  const byRival = follower.state.format === "round_robin" && seatCount(follower.state.rules) === 2;
  const { lines, more } = topLines(follower, () => el);
  /** By entrant and column. @type {Map<string, Result[]>} */
  let results = new Map();
  /** Each entrant's row, from 1. @type {number[]} */
  let rows = [];
  const columns = () =>
    byRival
      ? follower.state.standings.map(({ entrant }) => entrant)
      : Array.from({ length: follower.state.round }, (_, index) => index + 1);

  /** @param {() => Result} result */
  const link = (result) =>
    h(
      "a",
      { href: result().game && href({ game: String(result().game) }), title: () => result().title },
      () => result().text,
      !byRival &&
        h("small", {}, () =>
          result().game
            ? result()
                .rivals.map((rival) => rows[rival])
                .join(" ")
            : t("crosstable.bye"),
        ),
    );
  /** @param {number} entrant @param {number} column */
  const cell = (entrant, column) =>
    each(
      h("td", { class: byRival && entrant === column && "self" }),
      () => results.get(`${entrant} ${column}`) ?? [],
      ({ key }) => key,
      link,
    );
  /** @param {(column: number) => Element} build @param {Element} name */
  const line = (name, build) =>
    each(
      h("tr"),
      () => [-1, ...columns()],
      (column) => column,
      (column) => (column() < 0 ? name : build(column())),
    );
  /** @param {number} column */
  const heading = (column) =>
    h(
      "th",
      { scope: "col", title: () => (byRival ? follower.names[column] : t("game.round", { round: column })) },
      () => (byRival ? rows[column] : column),
    );
  /** @param {number} entrant */
  const row = (entrant) =>
    line(
      h(
        "th.entrant",
        { scope: "row" },
        h("span.muted", {}, () => `${rows[entrant]} `),
        h("bdi", {}, () => follower.names[entrant]),
      ),
      (column) => cell(entrant, column),
    );

  /** @type {HTMLElement} */
  const el = h("section.stack", { hidden: () => !follower.state.games.length });
  onChange(
    el,
    () => [follower.state.games, follower.state.byes, follower.state.standings],
    () => {
      results = resultsOf(follower, byRival);
      rows = [];
      for (const [index, { entrant }] of follower.state.standings.entries()) rows[entrant] = index + 1;
    },
  );
  el.append(
    h("h2", {}, t("crosstable.title")),
    sideways(
      t("crosstable.title"),
      h(
        "table.scores.crosstable",
        {},
        h("thead", {}, line(h("th.entrant", { scope: "col" }, t("common.player")), heading)),
        each(
          h("tbody"),
          lines,
          ({ entrant }) => entrant,
          (standing) => row(standing().entrant),
        ),
      ),
    ),
    more,
    h("small", {}, t(byRival ? "crosstable.byRival" : "crosstable.byRound")),
  );
  return el;
}

/** @param {import("./follower.js").Follower} follower @param {boolean} byRival */
function resultsOf({ state, names }, byRival) {
  /** @type {Map<string, Result[]>} */
  const results = new Map();
  /** @param {string} cell @param {Result} result */
  const add = (cell, result) => results.set(cell, [...(results.get(cell) ?? []), result]);
  for (const game of state.games) {
    for (const [seat, entrant] of game.entrants.entries()) {
      const rivals = game.entrants.toSpliced(seat, 1);
      const title = t("entry.against", { names: list(rivals.map((rival) => names[rival])) });
      const result = { key: game.id, game: game.id, text: seatScore(game, seat), title, rivals };
      add(`${entrant} ${byRival ? rivals[0] : game.round}`, result);
    }
  }
  for (const [index, { entrant, round, points }] of byRival ? [] : state.byes.entries()) {
    add(`${entrant} ${round}`, { key: `bye ${index}`, text: score(points), title: "", rivals: [] });
  }
  return results;
}
