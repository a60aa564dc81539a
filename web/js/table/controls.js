// The bar under the board, and the game page's keys.

import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { iconButton } from "../ui/icons.js";

const ZOOM_STEP = 1.5;

const HELP = [
  ["M", "Type a move, then Enter"],
  ["B", "Go to the board: arrows move, Enter chooses, Esc leaves"],
  ["← →", "Previous and next move"],
  ["Home End", "First and latest position"],
  ["+ −", "Zoom"],
  ["T", "Turn the board"],
  ["C", "Chat"],
];

function help() {
  dialog("Keys", (close) => [
    h(
      "dl.keys",
      {},
      HELP.map(([keys, effect]) => [h("dt", {}, h("kbd", {}, keys)), h("dd", {}, effect)]),
    ),
    h("button", { onclick: () => close(null) }, "Close"),
  ]);
}

/** @param {Board} board @param {import("./review.js").Review} review @param {HTMLElement} chat @param {AbortSignal} signal */
export function controls(board, review, chat, signal) {
  const input = h("input", {
    name: "move",
    placeholder: "Type a move",
    "aria-label": "Type a move",
    maxlength: 16,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  /** @type {Record<string, () => void>} */
  const keys = {
    arrowleft: () => review.step(-1),
    arrowright: () => review.step(1),
    home: () => review.go(0),
    end: () => review.go(Number.MAX_SAFE_INTEGER),
    m: () => input.focus(),
    b: board.focus,
    c: () => chat.querySelector("input")?.focus(),
    t: board.turn,
    "+": () => board.zoom(ZOOM_STEP),
    "=": () => board.zoom(ZOOM_STEP),
    "-": () => board.zoom(1 / ZOOM_STEP),
    "?": help,
  };

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { target, key = "" } = event;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (target instanceof HTMLElement && target.closest("dialog, input, select")) {
      if (key === "Escape" && !target.closest("dialog")) target.blur();
    } else if (Object.hasOwn(keys, key.toLowerCase())) {
      event.preventDefault();
      keys[key.toLowerCase()]();
    }
  }
  addEventListener("keydown", press, { signal });

  /** @param {Record<string, string>} values */
  function enter({ move }) {
    input.value = "";
    if (move.trim()) board.enter(move);
  }

  return h(
    "div.controls",
    {},
    form("typed", enter, input),
    h("button.small.quiet.keys-help", { onclick: help }, "Keys"),
    iconButton("turn", "Turn the board", keys.t),
    iconButton("minus", "Zoom out", keys["-"]),
    iconButton("plus", "Zoom in", keys["+"]),
  );
}
