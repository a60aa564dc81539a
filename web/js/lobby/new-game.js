// The lobby's form for a new game.

import { chexsEmblem, hexEmblem } from "../board/pictures.js";
import { labels, t } from "../i18n/translate.js";
import { connection } from "../net/connection.js";
import { session } from "../net/session.js";
import { storage } from "../net/storage.js";
import { each, h, update } from "../ui/dom.js";
import { PlayerError } from "../ui/errors.js";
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

/** @param {AbortSignal} signal */
export function newGame(signal) {
  const last = { ...DEFAULTS, ...storage.get("new-game", /** @type {Values} */ ({})) };
  const chosen = { ...last };
  /** @param {string} label @param {string} name @param {number} min @param {number} max */
  const number = (label, name, min, max, step = "1") =>
    field(label, h("input", { type: "number", name, min, max, step, required: true, value: last[name] }));
  /** Fields that count only for one choice of game or clock. @param {string} when @param {Child[]} children */
  function only(when, ...children) {
    const off = () => when !== chosen.kind && when !== chosen.clock;
    return h("fieldset.pair", { hidden: off, disabled: off }, children);
  }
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
  const seats = each(
    h("select", { name: "seat" }),
    () => [...[...Array(chosen.kind === "hex" ? 2 : Number(chosen.players)).keys()].map(String), "shuffle"],
    (value) => value,
    (value) => h("option", { value: value(), selected: value() === last.seat }, seatName(value())),
  );

  const el = form(
    "new-game card stack",
    (values) => create(values, signal),
    h("h2", {}, t("new.title")),
    h(
      "fieldset.kinds",
      { "aria-label": t("common.game") },
      kind("hex", "Hex", t("new.hex"), hexEmblem()),
      kind("chexs", "Chexs", t("new.chexs"), chexsEmblem()),
    ),
    only(
      "hex",
      number(t("new.size"), "size", 1, 53),
      field(t("new.swap"), select("swap", labels("swap", ["pieces", "sides", "none"]), last.swap)),
    ),
    only(
      "chexs",
      segments(t("table.players"), "players", { 2: "2", 3: "3", 4: "4", 5: "5", 6: "6" }, last.players),
    ),
    segments(t("new.clock"), "clock", labels("clock", ["none", "live", "slow"]), last.clock),
    only(
      "live",
      number(t("new.minutes"), "minutes", 0.1, 1440, "any"),
      number(t("new.increment"), "increment", 0, 3600),
    ),
    only("slow", number(t("new.days"), "days", 0.01, 30, "any")),
    h(
      "details",
      { open: ["rated", "unlisted", "pass"].some((option) => option in last) || last.seat !== "0" },
      h("summary", {}, t("new.more")),
      h(
        "div.stack",
        {},
        field(t("new.seat"), seats),
        checkbox("unlisted", t("new.unlisted"), "unlisted" in last),
        checkbox("rated", t("new.rated"), "rated" in last, {
          disabled: () => session.player?.guest !== false,
        }),
        only("hex", checkbox("pass", t("new.pass"), "pass" in last)),
        only("chexs", field(t("new.setup"), h("textarea", { name: "setup", rows: 3, spellcheck: "false" }))),
      ),
    ),
    nameField(false),
    h("button.primary.large", {}, t("new.create")),
  );

  el.addEventListener("change", () => {
    Object.assign(chosen, valuesOf(el));
    update(el);
  });
  session.addEventListener("change", () => update(el), { signal });
  return el;
}

/** @param {string} seat */
function seatName(seat) {
  if (seat === "shuffle") return t("new.randomSeat");
  return seat === "0" ? t("new.firstSeat") : t("seat.numbered", { number: Number(seat) + 1 });
}

/** @param {Values} values @param {AbortSignal} signal */
async function create({ name, setup, ...values }, signal) {
  const rules = rulesOf(values, setup?.trim());
  await becomeGuest(name);
  storage.set("new-game", values);
  // The lobby follows other games too, but a request's own `state` is the last one before its answer.
  let code = "";
  connection.listen((message) => {
    if (message.type === "state" && message.state.creator === session.player?.id) code = message.state.code;
  }, signal);
  const shuffle = values.seat === "shuffle";
  await connection.request({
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
    return { kind, size: Number(size), swap: /** @type {Schemas["Swap"]} */ (swap), pass: Boolean(pass) };
  }
  try {
    return setup ? { kind: "chexs", setup: JSON.parse(setup) } : { kind: "chexs", players: Number(players) };
  } catch {
    throw new PlayerError(t("new.badSetup"));
  }
}

/** @param {Values} values @returns {Api.Clock | null} */
function clockOf({ clock, minutes, increment, days }) {
  if (clock === "live") return { initial: Math.round(Number(minutes) * 60), increment: Number(increment) };
  return clock === "slow" ? { per_move: Math.round(Number(days) * 86400) } : null;
}
