// The board's tools, and the game page's keys.

import { t, tOf } from "../i18n/translate.js";
import { sheet } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { iconButton } from "../ui/icons.js";
import { showError } from "../ui/notify.js";

const ZOOM_STEP = 1.5;

const HELP = {
  type: "M",
  board: "B",
  cancel: "Esc",
  step: "← →",
  ends: "Home End",
  zoom: "+ −",
  turn: "T",
  chat: "C",
};

function help() {
  const rows = Object.entries(HELP).map(([effect, keys]) => [
    h("dt", {}, h("kbd", {}, keys)),
    h("dd", {}, tOf("keys", effect)),
  ]);
  sheet(t("keys.title"), h("dl.keys", {}, rows));
}

/**
 * @param {{ table: { signal: AbortSignal }, playback?: Pick<TablePage["playback"], "step" | "go" | "toLatest">,
 *   board: Board }} page
 * @param {HTMLElement} [chat]
 */
export function controls({ table, playback, board }, chat) {
  const { camera, svg, handlers } = board.surface;
  const typed = h("input", {
    name: "move",
    placeholder: t("move.type"),
    "aria-label": t("move.type"),
    maxlength: 16,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  /** @type {Record<string, () => void>} */
  const keys = {
    arrowleft: () => playback?.step(-1),
    arrowright: () => playback?.step(1),
    home: () => playback?.go(0),
    end: () => playback?.toLatest(),
    escape: handlers.cancel,
    m: () => typed.focus(),
    b: () => svg.focus(),
    c: () => chat?.querySelector("input")?.focus(),
    t: board.turn,
    "+": () => camera.zoom(ZOOM_STEP),
    "=": () => camera.zoom(ZOOM_STEP),
    "-": () => camera.zoom(1 / ZOOM_STEP),
    "?": help,
  };

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { target, key = "" } = event;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (target instanceof HTMLElement && target.closest("dialog, input, select, textarea")) {
      if (key === "Escape" && !target.closest("dialog")) target.blur();
    } else if (Object.hasOwn(keys, key.toLowerCase())) {
      event.preventDefault();
      keys[key.toLowerCase()]();
    }
  }
  addEventListener("keydown", press, { signal: table.signal });

  /** @param {Record<string, string>} values */
  function enter({ move }) {
    typed.value = "";
    try {
      if (move.trim()) board.enter(move);
    } catch (error) {
      showError(error);
    }
  }

  const repeats = { "data-repeats": true };
  return h(
    "div.controls",
    {},
    form("typed", enter, typed),
    board.legend,
    h("button.small.quiet.keys-help", { onclick: help }, t("keys.title")),
    iconButton("turn", t("keys.turn"), keys.t, repeats),
    iconButton("minus", t("board.zoomOut"), keys["-"], repeats),
    iconButton("plus", t("board.zoomIn"), keys["+"], repeats),
  );
}
