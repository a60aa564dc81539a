// Small pictures that stand for the two games.

import { chexsGrid, drawArmies } from "./chexs-drawing.js";
import { chainLine, hexGrid, stone } from "./hex-drawing.js";
import { picture } from "./shapes.js";

/** @param {Cell[]} cells */
export const byName = (cells) => new Map(cells.map((cell) => [cell.name, cell]));

/** @param {string} description @param {number} size @param {{ red?: string, blue?: string, chain?: string }} stones Cell names, with spaces between. */
export function hexPicture(description, size, { red = "", blue = "", chain = "" }) {
  const grid = hexGrid(size, 0);
  const named = byName(grid.cells);
  const cells = (/** @type {string} */ names) => names.split(" ").flatMap((name) => named.get(name) ?? []);
  const el = picture(
    description,
    grid.cells.flatMap(({ x, y }) => [
      { x: x - 0.6, y },
      { x: x + 0.6, y },
    ]),
    grid.board,
    cells(red).map((cell) => stone("red", cell)),
    cells(blue).map((cell) => stone("blue", cell)),
    chain && chainLine(cells(chain)),
  );
  el.classList.add("hex");
  return el;
}

/** @param {string} description @param {number} radius @param {Api.ArmyPosition[]} armies @param {(cells: Map<string, Cell>) => Child} [over] */
export function chexsPicture(description, radius, armies, over) {
  const { cells, board } = chexsGrid(radius);
  const named = byName(cells);
  return picture(description, cells, board, drawArmies({ armies }, named), over?.(named));
}

export const hexEmblem = () => hexPicture("", 4, { red: "c1 c2 b3 b4", blue: "b2 c3 a3" });

export const chexsEmblem = () =>
  chexsPicture("", 1, [
    { owner: 0, pieces: { b1: "K", c2: "N" } },
    { owner: 1, pieces: { a2: "Q" } },
  ]);
