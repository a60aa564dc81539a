// Small boards that nobody plays on.

import { chexsGrid, drawArmies } from "./chexs-drawing.js";
import { armiesOf, radiusOf } from "./chexs-position.js";
import { hexGrid, stone } from "./hex-drawing.js";
import { asHex } from "./hex-position.js";
import { picture } from "./shapes.js";

/** @param {Cell[]} cells */
const byName = (cells) => new Map(cells.map((cell) => [cell.name, cell]));

/** @param {number} size @param {{ red: string[], blue: string[] }} stones */
function hexPicture(size, { red, blue }) {
  const grid = hexGrid(size, 0);
  const named = byName(grid.cells);
  const cells = (/** @type {string[]} */ names) => names.flatMap((name) => named.get(name) ?? []);
  const el = picture(
    "",
    grid.cells.flatMap(({ x, y }) => [
      { x: x - 0.6, y },
      { x: x + 0.6, y },
    ]),
    grid.board,
    cells(red).map((cell) => stone("red", cell)),
    cells(blue).map((cell) => stone("blue", cell)),
  );
  el.classList.add("hex");
  return el;
}

/** @param {string} description @param {number} radius @param {Api.ArmyPosition[]} armies */
export function chexsPicture(description, radius, armies) {
  const { cells, board } = chexsGrid(radius);
  return picture(description, cells, board, drawArmies({ armies }, byName(cells)));
}

/** @param {Api.State} game */
export const thumbnail = ({ rules, position }) =>
  rules.kind === "hex"
    ? hexPicture(rules.size ?? 11, asHex(position))
    : chexsPicture("", radiusOf(position), armiesOf(position));

export const hexEmblem = () => hexPicture(4, { red: ["c1", "c2", "b3", "b4"], blue: ["b2", "c3", "a3"] });

export const chexsEmblem = () =>
  chexsPicture("", 1, [
    { owner: 0, pieces: { b1: "K", c2: "N" } },
    { owner: 1, pieces: { a2: "Q" } },
  ]);
