import { h } from "../ui/dom.js";

/** A cell's name, or two as in a Chexs move. */
const CELLS = /\b((?:[a-z]{1,2}\d{1,2}){1,2})\b/i;

/**
 * Text in which each name of a cell is a button that lights that cell up.
 * @param {string} text @param {import("../board/surface.js").Surface} surface
 */
export function linkCells(text, surface) {
  return text.split(CELLS).map((part, index) => {
    const names = part
      .toLowerCase()
      .replace(/(?<=\d)x/, "")
      .split(/(?<=\d)(?=\D)/);
    if (index % 2 === 0 || !names.every((name) => surface.cells.has(name))) return part;
    const light = () => surface.highlight(names);
    const dim = () => document.activeElement !== button && surface.highlight([]);
    const show = () => {
      button.focus({ preventScroll: true });
      light();
      surface.reveal(names[0]);
      surface.el.scrollIntoView({ block: "nearest" });
    };
    const button = h(
      "button.cell-link",
      { onpointerenter: light, onfocus: light, onpointerleave: dim, onblur: dim, onclick: show },
      part,
    );
    return button;
  });
}
