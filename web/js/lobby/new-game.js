// The lobby's form for a new game.

import { t } from "../i18n/translate.js";
import { connection } from "../net/connection.js";
import { session } from "../net/session.js";
import { storage } from "../net/storage.js";
import { sheet } from "../ui/dialog.js";
import { each, h, update } from "../ui/dom.js";
import { checkbox, field, form, valuesOf } from "../ui/form.js";
import { becomeGuest, nameField } from "../ui/name.js";
import { go, pageLink } from "../ui/route.js";
import { linkField } from "../ui/share.js";
import { seatFields } from "./seat-fields.js";
import { seek } from "./seek.js";
import { DEFAULT_TERMS, termsFields, termsOf } from "./terms.js";

/** @typedef {import("../ui/form.js").Values} Values */

/** @type {Values} */
const DEFAULTS = { ...DEFAULT_TERMS, seat: "0" };
const SWITCHES = ["rated", "unlisted", "pass", "start"];
/** The fields that the next visit starts with. */
const REMEMBERED = [...Object.keys(DEFAULTS), ...SWITCHES];
/** The fields that a link can set. */
const LINKED = [...REMEMBERED, "moves", "event", "setup"];
/** The values of the fields that have a fixed choice. @type {Record<string, RegExp>} */
const CHOICES = { kind: /^(hex|chexs)$/, clock: /^(none|live|slow)$/, players: /^[2-6]$/ };

/** @param {Values} values @param {string[]} names */
const pick = (values, names) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));

/** A link's terms stand alone, so that it means the same to everyone. @param {URLSearchParams} route @returns {Values} */
function firstValues(route) {
  const given = [...route].filter(([name, value]) =>
    SWITCHES.includes(name) ? value !== "false" : (CHOICES[name]?.test(value) ?? LINKED.includes(name)),
  );
  const linked = pick(Object.fromEntries(given), LINKED);
  if (!Object.keys(linked).length) return { ...DEFAULTS, ...storage.get("new-game", {}) };
  const clock = "minutes" in linked ? "live" : "days" in linked ? "slow" : "none";
  return { ...DEFAULTS, clock, ...linked };
}

/** @param {URLSearchParams} route @param {Api.Player[]} invitees @param {AbortSignal} signal */
export function newGame(route, invitees, signal) {
  const chosen = firstValues(route);
  if (invitees.length > 1) chosen.kind = "chexs";
  if (invitees.length && !route.has("players")) chosen.players = String(invitees.length + 1);
  const { main, extras, only } = termsFields(chosen);
  const seatCount = () => (chosen.kind === "hex" ? 2 : (armiesIn(chosen.setup) ?? Number(chosen.players)));
  const seating = seatFields(chosen, seatCount, invitees);
  let arranging = invitees.length > 0;
  let seeking = false;
  const ownSeat = each(
    h("select", { name: "seat" }),
    () => [...[...Array(seatCount()).keys()].map(String), "shuffle"],
    (value) => value,
    (value) => h("option", { value: value(), selected: value() === chosen.seat }, seatName(value())),
  );
  const hasExtras =
    [...SWITCHES, "moves", "event", "setup"].some((name) => name in chosen) ||
    ["seat", "cap", "periods"].some((name) => chosen[name] !== DEFAULTS[name]);
  // A seek has nothing but the rules, the clock and whether it is rated.
  const maySeek = () =>
    !arranging &&
    !["unlisted", "start", "moves", "event"].some(
      (name) => name in chosen && (SWITCHES.includes(name) || chosen[name]),
    );

  /** @param {Values} values */
  async function submit(values) {
    const [terms, sought] = [termsOf(values), seeking];
    seeking = false;
    await becomeGuest(values.name);
    storage.set("new-game", pick(values, REMEMBERED));
    if (sought) return seek(terms);
    const seats = arranging
      ? { players: await seating.playersOf(values), shuffle: "shuffle" in values }
      : { seat: Number(values.seat) || 0, shuffle: values.seat === "shuffle" };
    await create({ ...terms, ...seats }, values, signal);
  }

  /** @type {HTMLFormElement} */
  const el = form(
    "new-game card stack",
    submit,
    h("h2", {}, t("new.title")),
    main,
    checkbox("arrange", t("new.arrange"), arranging),
    only(() => arranging, h("div.stack", {}, seating.el, checkbox("shuffle", t("new.shuffle"), false))),
    h(
      "details",
      { open: hasExtras },
      h("summary", {}, t("new.more")),
      h(
        "div.stack",
        {},
        only(() => !arranging, field(t("new.seat"), ownSeat)),
        extras,
        checkbox("start", t("new.start"), "start" in chosen),
        field(
          t("new.moves"),
          h("input", {
            name: "moves",
            value: chosen.moves,
            autocapitalize: "none",
            spellcheck: "false",
            placeholder: () => (chosen.kind === "hex" ? "f6 pass" : ""),
          }),
        ),
        field(t("history.event"), h("input", { name: "event", value: chosen.event, maxlength: 100 })),
        only(
          "chexs",
          field(t("new.setup"), h("textarea", { name: "setup", rows: 3, spellcheck: "false" }, chosen.setup)),
        ),
        h("button.small", { type: "button", onclick: () => shareTerms(valuesOf(el)) }, t("new.link")),
      ),
    ),
    nameField(false),
    h("button.primary.large", {}, t("new.create")),
    h(
      "button",
      { disabled: () => !maySeek(), onclick: () => (seeking = el.checkValidity()) },
      t("seek.start"),
    ),
  );

  function read() {
    const values = valuesOf(el);
    arranging = "arrange" in values;
    for (const name of SWITCHES) delete chosen[name];
    Object.assign(chosen, values);
    update(el);
  }
  el.addEventListener("change", () => {
    read();
    // That may have taken a chosen option away, such as a bot that only Hex has.
    read();
  });
  session.addEventListener("change", () => update(el), { signal });
  return el;
}

/** How many a custom start seats, if it can be read. @param {string} [setup] @returns {number | undefined} */
function armiesIn(setup = "") {
  try {
    const count = JSON.parse(setup).armies.length;
    return count >= 2 && count <= 6 ? count : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} seat */
function seatName(seat) {
  if (seat === "shuffle") return t("new.randomSeat");
  return seat === "0" ? t("new.firstSeat") : t("seat.numbered", { number: Number(seat) + 1 });
}

/** @param {Values} values */
function shareTerms(values) {
  const said = Object.entries(pick(values, LINKED)).filter(
    ([name, value]) => value && (name in CHOICES || value !== DEFAULTS[name]),
  );
  const { key } = session;
  const route = Object.fromEntries(said.map(([name, value]) => [name, SWITCHES.includes(name) ? "" : value]));
  sheet(
    t("new.link"),
    h("p", {}, t("new.linkText")),
    linkField(t("invite.link"), pageLink({ new: "", ...route, ...(key && { key }) })),
  );
}

/** @param {Schemas["NewGame"]} options @param {Values} values @param {AbortSignal} signal */
async function create(options, { moves: opening, event, start }, signal) {
  const moves = opening
    .toLowerCase()
    .split(/[\s,;]+/)
    .filter(Boolean);
  // A handicap needs passing.
  if (options.rules.kind === "hex" && moves.includes("pass")) options.rules.pass = true;
  // The lobby follows other games too, but a request's own `state` is the last one before its answer.
  let code = "";
  connection.listen((message) => {
    if (message.type === "state" && message.state.creator === session.player?.id) code = message.state.code;
  }, signal);
  await connection.request({
    type: "create",
    ...options,
    moves,
    event,
    start: start ? "creator" : "full",
    // Plain http has no `crypto.randomUUID`.
    nonce: crypto.getRandomValues(new Uint32Array(3)).join("-"),
  });
  if (!signal.aborted) go({ game: code });
}
