import { h, s } from "./dom.js";

const PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  previous: "M15 5l-8 7 8 7",
  next: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  turn: "M19 13a7 7 0 1 1-2.5-6.5L19 9M19 4v5h-5",
  close: "M7 7l10 10M17 7 7 17",
  inbox: "M6 17v-6a6 6 0 0 1 12 0v6l1.5 1.5h-15zM10.5 21h3",
  send: "M5 12h14M13 6l6 6-6 6",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  sound: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  muted: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM16 9.5l5 5M21 9.5l-5 5",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon | (() => Icon)} icon */
export function drawIcon(icon) {
  const d = typeof icon === "function" ? () => PATHS[icon()] : PATHS[icon];
  return s("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, s("path", { d }));
}

/**
 * @param {Icon | (() => Icon)} icon @param {string | (() => string)} label
 * @param {(() => unknown) | null} onclick Null submits a form. @param {Attributes} attributes
 */
export function iconButton(icon, label, onclick, attributes = {}) {
  return h(
    "button.icon",
    { type: onclick ? "button" : "submit", "aria-label": label, title: label, onclick, ...attributes },
    drawIcon(icon),
  );
}
