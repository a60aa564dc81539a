// The fields for a game's terms, which the forms for a game and for a tournament share.

import { chexsEmblem, hexEmblem } from "../board/pictures.js";
import { labels, t } from "../i18n/translate.js";
import { session } from "../net/session.js";
import { h } from "../ui/dom.js";
import { PlayerError } from "../ui/errors.js";
import { checkbox, field, segments, select } from "../ui/form.js";

/** @typedef {import("../ui/form.js").Values} Values */

/** @type {Values} */
export const DEFAULT_TERMS = {
  kind: "hex",
  size: "11",
  swap: "pieces",
  players: "3",
  clock: "none",
  minutes: "10",
  increment: "5",
  days: "1",
  cap: "",
  periods: "0",
  period: "30",
};

/** @param {Values} chosen What the fields start with. The form keeps it up to date. */
export function termsFields(chosen) {
  /** @param {string} label @param {string} name @param {number} min @param {number} max @param {Attributes} attributes */
  const number = (label, name, min, max, attributes = {}) =>
    field(
      label,
      h("input", { type: "number", name, min, max, required: true, value: chosen[name], ...attributes }),
    );
  /** Fields that count only for one choice of game or clock, or while a test holds. @param {string | (() => boolean)} when @param {Child[]} children */
  function only(when, ...children) {
    const off = () => (typeof when === "string" ? when !== chosen.kind && when !== chosen.clock : !when());
    return h("fieldset.pair", { hidden: off, disabled: off }, children);
  }
  /** @param {string} value @param {string} title @param {string} text @param {Element} emblem */
  const kind = (value, title, text, emblem) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: "kind", value, checked: chosen.kind === value }),
      emblem,
      h("strong", {}, title),
      h("small", {}, text),
    );

  const main = [
    h(
      "fieldset.kinds",
      { "aria-label": t("common.game") },
      kind("hex", "Hex", t("new.hex"), hexEmblem()),
      kind("chexs", "Chexs", t("new.chexs"), chexsEmblem()),
    ),
    only(
      "hex",
      number(t("new.size"), "size", 1, 53),
      field(t("new.swap"), select("swap", labels("swap", ["pieces", "sides", "none"]), chosen.swap)),
    ),
    only(
      "chexs",
      segments(t("table.players"), "players", { 2: "2", 3: "3", 4: "4", 5: "5", 6: "6" }, chosen.players),
    ),
    segments(t("new.clock"), "clock", labels("clock", ["none", "live", "slow"]), chosen.clock),
    only(
      "live",
      number(t("new.minutes"), "minutes", 0, 1440, { step: "any" }),
      number(t("new.increment"), "increment", 0, 3600),
    ),
    only("slow", number(t("new.days"), "days", 0.01, 30, { step: "any" })),
  ];
  const extras = [
    only("live", number(t("new.periods"), "periods", 0, 100), number(t("new.period"), "period", 1, 3600)),
    only("live", number(t("new.cap"), "cap", 0.1, 1440, { step: "any", required: false })),
    checkbox("unlisted", t("new.unlisted"), "unlisted" in chosen),
    checkbox("rated", t("new.rated"), "rated" in chosen && session.player?.guest === false, {
      disabled: () => session.player?.guest !== false,
    }),
    only("hex", checkbox("pass", t("new.pass"), "pass" in chosen)),
  ];
  return { main, extras, number, only };
}

/** @param {Values} values */
export const termsOf = (values) => ({
  rules: rulesOf(values),
  clock: clockOf(values),
  rated: "rated" in values,
  visibility: /** @type {Schemas["Visibility"]} */ ("unlisted" in values ? "unlisted" : "public"),
});

/** @param {Values} values @returns {Api.Rules} */
function rulesOf({ kind, size, swap, pass, players, setup }) {
  if (kind === "hex") {
    return { kind, size: Number(size), swap: /** @type {Schemas["Swap"]} */ (swap), pass: Boolean(pass) };
  }
  try {
    return setup?.trim()
      ? { kind: "chexs", setup: JSON.parse(setup) }
      : { kind: "chexs", players: Number(players) };
  } catch {
    throw new PlayerError(t("new.badSetup"));
  }
}

/** @param {Values} values @returns {Api.Clock | null} */
function clockOf({ clock, minutes, increment, days, cap, periods, period }) {
  if (clock !== "live") return clock === "slow" ? { per_move: Math.round(Number(days) * 86400) } : null;
  const seconds = (/** @type {string} */ minutes) => Math.round(Number(minutes) * 60);
  if (!seconds(minutes) && !Number(periods)) throw new PlayerError(t("new.noTime"));
  return {
    initial: seconds(minutes),
    increment: Number(increment),
    ...(cap && { cap: seconds(cap) }),
    ...(Number(periods) > 0 && { overtime: { periods: Number(periods), seconds: Number(period) } }),
  };
}
