// The Chexs pieces, and the marks that tell seats apart without colour.

import { s } from "../ui/dom.js";
import { COLOURS } from "../ui/words.js";
import { inline, ORIGIN } from "./shapes.js";

/** By seat: circle, square, triangle, diamond, star, cross. */
const MARKS = [
  "M-.85 0a.85.85 0 1 0 1.7 0a.85.85 0 1 0-1.7 0z",
  "M-.75-.75h1.5v1.5h-1.5z",
  "M0-.95 1 .8H-1z",
  "M0-1 1 0 0 1-1 0z",
  "M0 -1.05 .33 -.38 1.05 -.28 .53 .24 .65 .96 0 .62 -.65 .96 -.53 .24 -1.05 -.28 -.33 -.38z",
  "M-.36-.92h.72v.56h.56v.72H.36v.56h-.72V.36h-.56v-.72h.56z",
];

// Browsers disagree on which Content-Security-Policy rule covers a `use` of another file, so the symbols move in here.
const sprite = new DOMParser().parseFromString(await (await fetch("pieces.svg")).text(), "image/svg+xml");
document.body.append(
  s("svg.visually-hidden", { "aria-hidden": "true" }, [...sprite.querySelectorAll("symbol")]),
);

/** A piece about the origin. @param {string} letter @param {number} army */
export const figure = (letter, army) =>
  s(`use.figure.${COLOURS[army]}`, { href: `#piece-${letter}`, x: -0.8, y: -0.84, width: 1.6, height: 1.6 });

/** @param {number} seat @param {Point} at @param {number} size */
export const seatMark = (seat, { x, y }, size) =>
  s(`path.seat-mark.${COLOURS[seat]}`, { d: MARKS[seat], transform: `translate(${x} ${y}) scale(${size})` });

/** @param {number} seat */
export const seatBadge = (seat) => inline(seatMark(seat, ORIGIN, 0.85));
