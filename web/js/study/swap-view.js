// The swap map: what each first stone of Hex is worth, by the engine and in this server's games.

import { hexGrid } from "../board/hex-drawing.js";
import { bounds, hexagon, label } from "../board/shapes.js";
import { Surface } from "../board/surface.js";
import { percent, sentences } from "../i18n/format.js";
import { t } from "../i18n/study.js";
import { api } from "../net/api.js";
import { drawing, h, s, setTitle, update } from "../ui/dom.js";
import { messageOf } from "../ui/errors.js";
import { field, segments, select } from "../ui/form.js";
import { go } from "../ui/route.js";
import { routeTo } from "./link.js";
import { studyTabs } from "./tabs.js";

const SIZES = Array.from({ length: 17 }, (_, index) => String(index + 3));

/** @type {View} */
export function view(route) {
  setTitle(t("studyPage.swap"));
  const size = Number(SIZES.find((size) => size === route.get("swap")) ?? 11);
  /** @type {Map<string, Schemas["FirstStone"]>} */
  let stones = new Map();
  let [source, chosen, status] = ["engine", "", t("study.thinking")];

  /** @param {string} name */
  function describe(name) {
    const stone = stones.get(name);
    if (!stone) return "";
    const { win, games, swaps, wins } = stone;
    const here =
      games > 0 &&
      t("swapMap.results", { games, swaps: percent(swaps / games), wins: percent(wins / games) });
    return sentences(t("swapMap.chance", { cell: name, chance: percent(win) }), here || t("openings.none"));
  }

  const surface = new Surface("hex", t("studyPage.swap"), {
    choose({ name }) {
      chosen = name;
      update(el);
    },
    describe: ({ name }) => describe(name) || name,
    cancel() {},
    hover() {},
  });
  const grid = hexGrid(size, 0);
  /** @param {Cell} cell */
  function shade(cell) {
    const stone = stones.get(cell.name);
    const share = source === "engine" ? stone?.win : stone?.games ? stone.wins / stone.games : undefined;
    if (share === undefined) return null;
    const tone = { class: share > 0.5 ? "strong" : "weak", "fill-opacity": 1.3 * Math.abs(share - 0.5) };
    return [
      s("polygon", { points: hexagon(cell, grid.tilt, 0.96), ...tone }),
      label("", cell, Math.round(100 * share)),
    ];
  }
  const shades = drawing(
    s("g.swap-map"),
    () => [source, stones.size],
    () => grid.cells.map(shade),
  );
  surface.lay(grid.cells, grid.tilt, bounds(grid.extent, 0.7), [grid.board, grid.coordinates, shades]);

  const sizes = select(
    "size",
    Object.fromEntries(SIZES.map((size) => [size, `${size}×${size}`])),
    String(size),
  );
  sizes.addEventListener("change", () => go({ swap: sizes.value }));
  const sources = segments(
    t("history.source"),
    "source",
    { engine: t("study.engine"), games: t("swapMap.here") },
    source,
  );
  sources.addEventListener("change", (event) => {
    source = /** @type {HTMLInputElement} */ (event.target).value;
    update(el);
  });
  const analyse = async () =>
    go(await routeTo({ rules: { kind: "hex", size }, moves: [chosen], at: [chosen] }));
  const el = h(
    "div.study",
    { "data-kind": "hex" },
    h("div.study-board", {}, surface.el),
    h(
      "div.study-side",
      {},
      studyTabs("swap"),
      h(
        "section.card",
        {},
        h("h1", {}, t("studyPage.swap")),
        h("p", {}, t("swapMap.lead")),
        field(t("new.size"), sizes),
        sources,
        h("p", { role: "status" }, () => status || describe(chosen)),
        h("button", { hidden: () => !chosen, onclick: analyse }, t("study.analyse")),
      ),
    ),
  );

  async function load() {
    try {
      /** @type {Schemas["SwapMap"]} */
      const { cells } = await api(`swap-map?size=${size}`);
      [stones, status] = [new Map(cells.map((stone) => [stone.move, stone])), ""];
    } catch (error) {
      status = messageOf(error);
    }
    update(el);
  }
  load();
  return el;
}
