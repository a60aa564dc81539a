import { mirror } from "../board/hex-drawing.js";
import { api } from "../net/api.js";
import { fill, h } from "../ui/dom.js";

/** The server keeps statistics for this many moves of a game. */
const DEPTH = 20;
const ROWS = 5;
/** A held key passes through positions faster than this, and asks about none of them. */
const REST_MS = 150;

/**
 * In a finished Hex game: what this hall's players chose in the position on show, and how they fared.
 * @param {import("./table.js").Table} table @param {import("./review.js").Review} review @param {() => Scene} scene
 * @returns {Panel}
 */
export function openingsPanel(table, review, scene) {
  const el = h("section.openings.card", { hidden: true, "aria-label": "Openings" });
  const { rules } = table.state;
  let [wanted, timer] = ["", 0];

  /** @param {string} query @param {(move: string) => string} own */
  async function load(query, own) {
    /** @type {Api.Openings} */
    const { next } = await api(`openings?${query}`).catch(() => ({ next: [] }));
    if (query !== wanted) return;
    const rows = next.slice(0, ROWS).map(({ move, games, wins }) => {
      const share = Math.round((100 * wins) / games);
      return h(
        "tr",
        {},
        h("th", { scope: "row" }, h("button", { onclick: () => review.try(own(move)) }, own(move))),
        h("td", {}, games),
        h("td", {}, h("progress", { max: 100, value: share, "aria-hidden": "true" }), `${share}%`),
      );
    });
    const head = ["Played next", "Games", "Won"].map((name) => h("th", { scope: "col" }, name));
    fill(el, h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)));
    el.hidden = !rows.length;
    el.inert = false;
  }

  return {
    el,
    update() {
      if (rules.kind !== "hex" || !table.over) return;
      const { moves } = scene();
      // The statistics know a swap of sides only as its mirror image, a swap of pieces.
      const mirrored = rules.swap === "sides" && moves[1] === "swap";
      const own = (/** @type {string} */ move) => (mirrored && /\d/.test(move) ? mirror(move) : move);
      const prefix = [...moves.slice(0, 2), ...moves.slice(2).map(own)].join();
      const query = String(new URLSearchParams({ size: String(rules.size), moves: prefix }));
      if (query === wanted) return;
      wanted = query;
      clearTimeout(timer);
      // The old rows stay until the new ones come, so that the page does not flicker.
      el.inert = true;
      if (moves.length >= DEPTH) el.hidden = true;
      else timer = setTimeout(() => table.signal.aborted || load(query, own), REST_MS);
    },
  };
}
