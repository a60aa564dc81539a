// The lobby's form for a new game.

import { chexsEmblem, hexEmblem } from "../board/emblems.js";
import { link } from "../net/link.js";
import { session } from "../net/session.js";
import { recall, remember } from "../net/storage.js";
import { h, redraw } from "../ui/dom.js";
import { checkbox, field, form, segments, select, valuesOf } from "../ui/form.js";
import { becomeGuest, nameField } from "../ui/name.js";
import { go } from "../ui/route.js";

/** @typedef {import("../ui/form.js").Values} Values */

/** @type {Values} */
const DEFAULTS = {
  kind: "hex",
  size: "11",
  swap: "pieces",
  players: "3",
  clock: "none",
  minutes: "10",
  increment: "5",
  days: "1",
  seat: "0",
};
const SWAPS = { pieces: "Swap pieces", sides: "Swap sides", none: "No swap" };

/** @param {AbortSignal} signal */
export function newGame(signal) {
  const last = { ...DEFAULTS, ...recall("new-game", /** @type {Values} */ ({})) };
  /** @param {string} label @param {string} name @param {number} min @param {number} max */
  const number = (label, name, min, max, step = "1") =>
    field(label, h("input", { type: "number", name, min, max, step, required: true, value: last[name] }));
  /** Fields that count only for one choice of game or clock. @param {string} when @param {Child[]} children */
  const only = (when, ...children) => h("fieldset.pair", { "data-when": when }, children);
  /** @param {string} value @param {string} title @param {string} text @param {Element} emblem */
  const kind = (value, title, text, emblem) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: "kind", value, checked: last.kind === value }),
      emblem,
      h("strong", {}, title),
      h("small", {}, text),
    );
  const name = nameField(false);
  const seat = h("div");
  const rated = checkbox("rated", "Rated (for registered players)", "rated" in last);

  const el = form(
    "new-game card stack",
    (values) => create(values, signal),
    h("h2", {}, "New game"),
    h(
      "fieldset.kinds",
      { "aria-label": "Game" },
      kind("hex", "Hex", "Join your two sides", hexEmblem()),
      kind("chexs", "Chexs", "Chess for two to six", chexsEmblem()),
    ),
    only("hex", number("Board size", "size", 1, 53), field("Swap rule", select("swap", SWAPS, last.swap))),
    only("chexs", segments("Players", "players", { 2: "2", 3: "3", 4: "4", 5: "5", 6: "6" }, last.players)),
    segments("Clock", "clock", { none: "None", live: "Live", slow: "By the day" }, last.clock),
    only(
      "live",
      number("Minutes each", "minutes", 0.1, 1440, "any"),
      number("Seconds added a move", "increment", 0, 3600),
    ),
    only("slow", number("Days for each move", "days", 0.01, 30, "any")),
    h(
      "details",
      { open: ["rated", "unlisted", "pass"].some((option) => option in last) || last.seat !== "0" },
      h("summary", {}, "More options"),
      h(
        "div.stack",
        {},
        seat,
        checkbox("unlisted", "Unlisted (only by link or code)", "unlisted" in last),
        rated,
        only("hex", checkbox("pass", "Allow passing", "pass" in last)),
        only(
          "chexs",
          field(
            "Custom start (a position in JSON)",
            h("textarea", { name: "setup", rows: 3, spellcheck: "false" }),
          ),
        ),
      ),
    ),
    name,
    h("button.primary.large", {}, "Create game"),
  );

  function adapt() {
    const { kind, clock } = valuesOf(el);
    for (const group of el.querySelectorAll("fieldset")) {
      const { when } = group.dataset;
      if (when) group.hidden = group.disabled = when !== kind && when !== clock;
    }
    const { players = "2", seat: chosen = last.seat } = valuesOf(el);
    const seats = Array.from({ length: Number(players) }, (_, index) => [
      index,
      index ? `Seat ${index + 1}` : "Seat 1 (moves first)",
    ]);
    redraw(seat, players, () =>
      field("Your seat", select("seat", { ...Object.fromEntries(seats), shuffle: "At random" }, chosen)),
    );
    name.hidden = Boolean(session.player);
    name.control?.toggleAttribute("disabled", name.hidden);
    rated.control?.toggleAttribute("disabled", session.player?.guest !== false);
  }
  el.addEventListener("change", adapt);
  session.addEventListener("change", adapt, { signal });
  adapt();
  return el;
}

/** @param {Values} values @param {AbortSignal} signal */
async function create({ name, setup, ...values }, signal) {
  const rules = rulesOf(values, setup?.trim());
  await becomeGuest(name);
  remember("new-game", values);
  // The lobby follows no game, so the only `state` that can come is the new game's.
  let code = "";
  link.listen((message) => {
    if (message.type === "state") code = message.state.code;
  }, signal);
  const shuffle = values.seat === "shuffle";
  await link.request({
    type: "create",
    rules,
    clock: clockOf(values),
    visibility: values.unlisted ? "unlisted" : "public",
    rated: Boolean(values.rated),
    seat: shuffle ? 0 : Number(values.seat),
    shuffle,
    // Plain http has no `crypto.randomUUID`.
    nonce: crypto.getRandomValues(new Uint32Array(3)).join("-"),
  });
  if (!signal.aborted) go({ game: code });
}

/** @param {Values} values @param {string} [setup] @returns {Api.Rules} */
function rulesOf({ kind, size, swap, pass, players }, setup) {
  if (kind === "hex") {
    return { kind, size: Number(size), swap: /** @type {keyof typeof SWAPS} */ (swap), pass: Boolean(pass) };
  }
  try {
    return setup ? { kind: "chexs", setup: JSON.parse(setup) } : { kind: "chexs", players: Number(players) };
  } catch (error) {
    throw new Error(`The custom start is not JSON: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {Values} values @returns {Api.Clock | null} */
function clockOf({ clock, minutes, increment, days }) {
  if (clock === "live") return { initial: Math.round(Number(minutes) * 60), increment: Number(increment) };
  return clock === "slow" ? { per_move: Math.round(Number(days) * 86400) } : null;
}
