// Marks on top of a board.

import { arrow } from "../board/chexs-drawing.js";
import { parts } from "../board/chexs-position.js";
import { disc, label } from "../board/shapes.js";
import { onChange, s } from "../ui/dom.js";

/** @param {import("../board/surface.js").Surface} surface @param {() => unknown} inputs @param {() => Child} draw */
export function overlay(surface, inputs, draw) {
  const layer = s("g.overlay");
  // Turning the board lays it anew, with its cells elsewhere.
  const layout = () => surface.cells.values().next().value;
  onChange(
    surface.el,
    () => [layout(), inputs()],
    () => {
      layer.replaceChildren(s("g", {}, draw()));
      surface.svg.append(layer);
    },
  );
}

/**
 * A numbered disc on a Hex cell, or an arrow for a Chexs move.
 * @param {import("../board/surface.js").Surface} surface @param {string} move @param {string} classes
 * @param {string | number} text @param {number} seat
 */
export function moveMark(surface, move, classes, text, seat) {
  const [cell] = surface.named([move]);
  const [from, to] = surface.named([parts(move).from, parts(move).to]);
  return s(
    "g.advice",
    { class: classes, "data-move": move },
    cell && [disc("", cell, 0.66), label("", cell, text)],
    to && from !== to && arrow(from, to, seat),
  );
}
