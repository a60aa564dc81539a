import { s } from "../ui/dom.js";
import { disc, distance, hexagon, label, points, ROOT3, rotate, toward } from "./shapes.js";

/** @param {number} column From 0: a to z, then aa. @returns {string} */
const letters = (column) =>
  (column >= 26 ? letters(Math.floor(column / 26) - 1) : "") + String.fromCharCode(97 + (column % 26));

/** The cell across the long diagonal, where a swap puts the first stone. @param {string} name */
export function mirror(name) {
  const [, word = "", row = ""] = /^([a-z]+)(\d+)$/.exec(name) ?? [];
  const column = [...word].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
  return letters(Number(row) - 1) + column;
}

/** An empty board, turned clockwise by `angle`. @param {number} size @param {number} angle */
export function hexGrid(size, angle) {
  const tilt = angle + 30;
  const last = size - 1;
  const range = [...Array(size).keys()];
  /** @param {number} column @param {number} row */
  const at = (column, row) => rotate({ x: ROOT3 * (column + row / 2), y: 1.5 * row }, angle);
  const cells = range.flatMap((row) =>
    range.map((column) => ({ name: letters(column) + (row + 1), ...at(column, row) })),
  );

  // Each edge is a band from the board's middle outward, which the cells then cover.
  const out = 0.86;
  const corners = [at(-out, -out), at(last + out, -out), at(last + out, last + out), at(-out, last + out)];
  const middle = at(last / 2, last / 2);
  const edges = corners.map((corner, side) => {
    const next = corners[(side + 1) % 4];
    // The sharp corners are cut off square, so that the frame keeps close to the cells.
    const [sharp, blunt] = side % 2 ? [next, corner] : [corner, next];
    const tip = between(sharp, middle, 1.3);
    const outline = [middle, tip, between(sharp, blunt, 1.5), blunt];
    return s(`polygon.edge.${side % 2 ? "blue" : "red"}`, { points: points(outline) });
  });

  const marks = range.flatMap((index) => [
    { text: letters(index), ...at(index, -1.3) },
    { text: index + 1, ...at(-1.3, index) },
    { text: letters(index), ...at(index, last + 1.3) },
    { text: index + 1, ...at(last + 1.3, index) },
  ]);
  return {
    cells,
    tilt,
    extent: [...marks, toward(at(0, 0), angle + 210), toward(at(last, last), angle + 30)],
    board: s(
      "g",
      {},
      edges,
      cells.map((cell) => s("polygon.cell", { points: hexagon(cell, tilt), "data-cell": cell.name })),
    ),
    coordinates: s(
      "g",
      { "aria-hidden": "true" },
      marks.map((mark) => label("coordinate", mark, mark.text)),
    ),
  };
}

/** The point at `length` from `a` toward `b`. @param {Point} a @param {Point} b @param {number} length */
function between(a, b, length) {
  const share = length / distance(a, b);
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** @param {string} classes @param {Cell} cell */
export const stone = (classes, cell) => disc(`stone ${classes}`, cell, 0.7, { "data-at": cell.name });

/** A line through a winning chain. @param {Point[]} chain */
export const chainLine = (chain) => s("polyline.chain", { points: points([chain[0], ...chain]) });
