// In a finished Hex game, or on the analysis board: what this server's players chose in the position on show, and how they fared.

import { mirror } from "../board/hex-position.js";
import { percent } from "../i18n/format.js";
import { t } from "../i18n/translate.js";
import { api } from "../net/api.js";
import { each, h, onChange, update } from "../ui/dom.js";

/** The server keeps statistics for this many moves of a game. */
const DEPTH = 20;
const ROWS = 4;
/** A held key passes through positions faster than this, and asks about none of them. */
const REST_MS = 150;

/**
 * @param {{ table: { state: { rules: Api.Rules }, reviewable: boolean, signal: AbortSignal },
 *   playback: { try(move: string): void }, scene: Scene }} page
 */
export function openingsPanel(page) {
  const { table, playback } = page;
  const { rules } = table.state;
  if (rules.kind !== "hex") return null;
  /** The old rows stay until the new ones come, so that the panel does not flicker. */
  let shown = { query: "", rows: /** @type {Api.Openings["next"]} */ ([]) };
  let timer = 0;

  // The statistics know a swap of sides only as its mirror image, a swap of pieces.
  const own = (/** @type {string} */ move) =>
    rules.swap === "sides" && page.scene.moves[1] === "swap" && /\d/.test(move) ? mirror(move) : move;
  const query = () => {
    const { moves } = page.scene;
    if (!table.reviewable || moves.length >= DEPTH) return "";
    const prefix = [...moves.slice(0, 2), ...moves.slice(2).map(own)].join();
    return String(new URLSearchParams({ size: String(rules.size), moves: prefix, merge: "true" }));
  };

  async function load() {
    const asked = query();
    if (table.signal.aborted) return;
    /** @type {Api.Openings} */
    const { next } = asked ? await api(`openings?${asked}`).catch(() => ({ next: [] })) : { next: [] };
    if (asked !== query()) return;
    shown = { query: asked, rows: next.slice(0, ROWS).map((row) => ({ ...row, move: own(row.move) })) };
    update(el);
  }

  const body = each(
    h("tbody", { inert: () => shown.query !== query() }),
    () => shown.rows,
    (row) => JSON.stringify(row),
    (row) => {
      const { move, games, wins } = row();
      return h(
        "tr",
        {},
        h("th", { scope: "row" }, h("button", { onclick: () => playback.try(move) }, move)),
        h("td", {}, games),
        h("td", {}, h("progress", { max: games, value: wins, "aria-hidden": "true" }), percent(wins / games)),
      );
    },
  );
  const head = [t("openings.next"), t("common.games"), t("common.won")].map((name) =>
    h("th", { scope: "col" }, name),
  );
  const el = h(
    "section.openings.card",
    { hidden: () => !table.reviewable, "aria-label": t("openings.title") },
    h("table", { hidden: () => !shown.rows.length }, h("thead", {}, h("tr", {}, head)), body),
    h("p.muted", { hidden: () => shown.rows.length > 0 }, t("openings.none")),
  );
  return onChange(el, query, () => {
    clearTimeout(timer);
    timer = setTimeout(load, REST_MS);
  });
}
