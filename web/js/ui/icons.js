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
  send: "M5 12h14M13 6l6 6-6 6",
  theme: "M20 14.5A8 8 0 0 1 9.5 4 8 8 0 1 0 20 14.5z",
  sound: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  muted: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM16 9.5l5 5M21 9.5l-5 5",
};

/** @param {keyof typeof PATHS} name @param {string} label @param {(() => unknown) | null} onclick Null submits a form. */
export function iconButton(name, label, onclick) {
  return h(
    "button.icon",
    { type: onclick ? "button" : "submit", "aria-label": label, title: label, onclick },
    s("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, s("path", { d: PATHS[name] })),
  );
}
