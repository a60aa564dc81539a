import { s } from "../ui/dom.js";
import { letters } from "./hex-position.js";
import { between, disc, hexagon, label, points, ROOT3, rotate, toward } from "./shapes.js";

const SPARSE_ABOVE = 21;
const DOTS_FROM = 9;

/** An empty board, turned clockwise by `angle`. @param {number} size @param {number} angle */
export function hexGrid(size, angle) {
  const tilt = angle + 30;
  const last = size - 1;
  const range = [...Array(size).keys()];
  /** @param {number} column @param {number} row */
  const at = (column, row) => rotate({ x: ROOT3 * (column + row / 2), y: 1.5 * row }, angle);
  const cells = range.flatMap((row) =>
    range.map((column) => ({ name: letters(column) + (row + 1), column, row, ...at(column, row) })),
  );

  // Each edge is a band from the board's middle outward, which the cells then cover.
  const bold = Math.max(1, size / 16);
  const out = 0.67 + 0.19 * bold;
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

  // Without it, the edges' colours would show through the seams between small cells.
  const floor = s("polygon.floor", { points: points([at(0, 0), at(last, 0), at(last, last), at(0, last)]) });

  /** @param {number[]} indices @param {number} scale */
  const labels = (indices, scale) => {
    const gap = out + 0.44 * scale;
    return indices.flatMap((index) => [
      { text: letters(index), ...at(index, -gap) },
      { text: index + 1, ...at(-gap, index) },
      { text: letters(index), ...at(index, last + gap) },
      { text: index + 1, ...at(last + gap, index) },
    ]);
  };
  /** @param {string} classes @param {number[]} indices @param {number} scale */
  const ruler = (classes, indices, scale) =>
    s(
      "g",
      { class: classes, "font-size": 0.56 * scale },
      labels(indices, scale).map((mark) => label("coordinate", mark, mark.text)),
    );
  const fourths = size >= DOTS_FROM ? [3, last - 3] : [];
  // A large board names every fifth line in large letters, until it is zoomed.
  const fifths = range.filter((index) => index % 5 === 4);
  const scale = size > SPARSE_ABOVE ? size / 14 : Math.min(1, (size + 4) / 14);
  return {
    cells,
    tilt,
    extent: [...labels(range, scale), toward(at(0, 0), angle + 210), toward(at(last, last), angle + 30)],
    board: s(
      "g",
      {},
      edges,
      floor,
      cells.map((cell) =>
        s("polygon.cell", { class: shades(cell, last), points: hexagon(cell, tilt), "data-cell": cell.name }),
      ),
      fourths.map((column) => fourths.map((row) => disc("dot", at(column, row), 0.16))),
    ),
    coordinates: s(
      "g",
      { "aria-hidden": "true" },
      size > SPARSE_ABOVE ? [ruler("far", fifths, scale), ruler("near", range, 1)] : ruler("", range, scale),
    ),
  };
}

/** A cell's class in each pattern of shading. @param {{ column: number, row: number }} cell @param {number} last */
const shades = ({ column, row }, last) =>
  `ring-${Math.min(column, row, last - column, last - row) % 2} third-${(column + 2 * row) % 3}`;

/** @param {string} classes @param {Cell} cell */
export const stone = (classes, cell) => disc(`stone ${classes}`, cell, 0.7, { "data-at": cell.name });

/** A line through a winning chain. @param {Point[]} chain */
export const chainLine = (chain) => s("polyline.chain", { points: points([chain[0], ...chain]) });
