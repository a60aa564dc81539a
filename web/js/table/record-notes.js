// An imported record's comments and variations, for the position on show.

import { t } from "../i18n/translate.js";
import { each, h } from "../ui/dom.js";
import { sharedPlies } from "./events.js";

/** How many of a variation's moves its button names. */
const NAMED_MOVES = 5;

/** @typedef {{ moves: string[], from: number, comments: Schemas["Comment"][] }} Line */

/** The game and then its variations, each with all its moves from the start. @param {Api.State} state */
function linesOf({ moves, comments = [], variations = [] }) {
  /** @type {Line[]} */
  const lines = [{ moves, from: moves.length, comments }];
  for (const { parent, ply, moves, comments = [] } of variations) {
    const before = lines[(parent ?? -1) + 1].moves.slice(0, ply);
    lines.push({ moves: [...before, ...moves], from: ply, comments });
  }
  return lines;
}

/** @param {TablePage} page */
export function recordNotesPanel(page) {
  const { table, playback } = page;
  const lines = linesOf(table.state);
  const plies = () => page.scene.moves.length;
  const passing = () => lines.filter(({ moves }) => sharedPlies(page.scene.moves, moves) === plies());
  const comment = () =>
    passing()
      .flatMap(({ comments }) => comments.filter(({ ply }) => ply === plies() - 1))
      .map(({ text }) => text)
      .join("\n");
  const branches = () => passing().filter(({ moves, from }) => from <= plies() && plies() < moves.length);
  /** @param {Line} line */
  const label = ({ moves }) =>
    t("notes.variation", { moves: moves.slice(plies(), plies() + NAMED_MOVES).join(" ") });

  return h(
    "section.record-notes.card",
    {},
    h(
      "div.scroller",
      { tabindex: 0, role: "group", "aria-label": t("notes.title") },
      each(
        h("div.row"),
        branches,
        (line) => line,
        (line) =>
          h("button.small", { onclick: () => playback.try(line().moves[plies()]) }, () => label(line())),
      ),
      h("p", { dir: "auto", "aria-live": "polite" }, comment),
      h("p.muted", { dir: "auto" }, table.state.info?.comment ?? t("notes.hint")),
    ),
  );
}
