// Hexagon geometry, in units of a cell's side, with y growing downward.

import { s } from "../ui/dom.js";

export const ROOT3 = Math.sqrt(3);
export const ORIGIN = { x: 0, y: 0 };

/** Turns a point clockwise about the origin. @param {Point} point @param {number} degrees */
export function rotate({ x, y }, degrees) {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/** The point at `length` from `from`, clockwise from due right. @param {Point} from @param {number} degrees */
export function toward(from, degrees, length = 1) {
  const { x, y } = rotate({ x: length, y: 0 }, degrees);
  return { x: from.x + x, y: from.y + y };
}

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The point at `length` from `a` toward `b`. @param {Point} a @param {Point} b @param {number} length */
export function between(a, b, length) {
  const share = length / distance(a, b);
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** @param {Point[]} corners */
export const points = (corners) => corners.map(({ x, y }) => `${x.toFixed(3)},${y.toFixed(3)}`).join(" ");

/** @param {Point} centre @param {number} tilt 0 has a flat top, 30 a pointed one. */
export const hexagon = (centre, tilt, size = 1) =>
  points([0, 60, 120, 180, 240, 300].map((degrees) => toward(centre, degrees + tilt, size)));

/** @param {string} classes @param {Point} centre @param {number} r @param {Attributes} attributes */
export const disc = (classes, { x, y }, r, attributes = {}) =>
  s("circle", { class: classes, cx: x, cy: y, r, ...attributes });

/** @param {string} classes @param {Point} centre @param {string | number} text */
export const label = (classes, { x, y }, text) => s("text", { class: classes, x, y }, text);

/** A drawing about the origin, to stand among text. @param {Child[]} children */
export const inline = (...children) =>
  s("svg.mark", { viewBox: "-1 -1 2 2", "aria-hidden": "true" }, children);

/** The smallest box around `all`, plus a margin. @param {Point[]} all @param {number} margin */
export function bounds(all, margin) {
  const [xs, ys] = [all.map(({ x }) => x), all.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

/** A drawing that nobody plays on. An empty description marks an ornament. @param {string} description @param {Point[]} cells @param {Child[]} children */
export function picture(description, cells, ...children) {
  const viewBox = Object.values(bounds(cells, 1.4)).join(" ");
  const role = description ? { role: "img", "aria-label": description } : { "aria-hidden": "true" };
  return s("svg.picture", { viewBox, ...role }, children);
}
