// The record, with what each move did.

import { sentences } from "../i18n/format.js";
import { t, tOf } from "../i18n/translate.js";
import { each, h, onChange } from "../ui/dom.js";

/** @param {TablePage} page */
export function movesPanel(page) {
  const { table, playback } = page;
  const entries = () => table.state.moves.map((_, ply) => ({ ply, entry: table.timeline.entry(ply) }));
  const { comments = [], variations = [] } = table.state;
  const branchings = variations.flatMap(({ parent, ply }) => (parent == null ? [ply - 1] : []));
  const annotated = new Set([...comments.map(({ ply }) => ply), ...branchings]);

  /** @param {{ ply: number, entry: Entry }} row */
  function build({ ply, entry }) {
    const { seat, label, notes, piece } = entry;
    // Only a swap of sides changes a seat's mark, and the first move is the only one before it.
    const { position } = (ply === 0 && table.timeline.frame(0)) || table.state;
    return h(
      "li",
      {
        "aria-current": () => playback.at === ply + 1 && "step",
        class: () => table.state.seats.length > 2 && page.scene.recent.includes(entry) && "recent",
      },
      h(
        "button",
        { tabindex: -1, title: entry.text, onclick: () => playback.go(ply + 1) },
        h("span.number", {}, ply + 1),
        seat !== undefined && table.kind.mark(position, seat),
        h(
          "span.move",
          {},
          piece && piece.letter !== "P" && tOf("letter", piece.letter),
          label,
          annotated.has(ply) && " *",
        ),
        notes.length > 0 && h("small", {}, sentences(...notes.map(({ text }) => text))),
      ),
    );
  }

  const list = each(
    h("ol.record"),
    entries,
    ({ entry }) => entry,
    (row) => build(row()),
  );
  const scroller = h(
    "div.scroller",
    { tabindex: 0, role: "group", "aria-label": t("table.record") },
    list,
    h("p.no-moves", { hidden: () => table.state.moves.length > 0 }, t("table.noMoves")),
  );

  /** Scrolls as little as it can, and not at all under a mouse. */
  function showCurrent() {
    const row = list.children[playback.at - 1];
    if (!(row instanceof HTMLElement)) return scroller.scrollTo(0, 0);
    if (matchMedia("(hover: hover)").matches && scroller.matches(":hover") && playback.latest) return;
    const lowest = row.offsetTop + row.offsetHeight - scroller.clientHeight;
    scroller.scrollTop = Math.max(lowest, Math.min(scroller.scrollTop, row.offsetTop));
  }
  onChange(
    scroller,
    () => [
      playback.at,
      playback.at > 0 && table.timeline.entry(0),
      playback.at > 0 && table.timeline.entry(playback.at - 1),
    ],
    () => requestAnimationFrame(showCurrent),
  );

  function tried() {
    if (!playback.tried.length) return t("playback.hint");
    return t("playback.tried", {
      moves: playback.tried.map((_, index) => playback.triedEntry(index).label).join(" "),
    });
  }
  return h(
    "section.moves.card",
    { "aria-label": t("table.moves"), "data-empty": () => table.state.status === "waiting" },
    scroller,
    h("p.tried", { hidden: () => !table.reviewable }, tried),
  );
}
