// Offers, resigning and claims. A button that does not apply is disabled, so that none ever moves.

import { t, tOf } from "../i18n/translate.js";
import { loadModule } from "../net/modules.js";
import { confirm } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { showError } from "../ui/notify.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {TablePage} page */
export function actionsPanel({ table, offers }) {
  const { rules, rated, clock, seats, status, tournament } = table.state;
  const replaceable = rules.kind === "chexs" && !rated && !tournament;
  const watching = status !== "waiting" && table.seat < 0;
  if (table.over || (watching && !replaceable)) return null;
  const panel = (/** @type {Child[]} */ ...buttons) =>
    h("section.actions", { "aria-label": t("table.actions") }, buttons);
  if (watching) return panel(replaceButton(table));

  /** @param {Api.Offer} what */
  async function propose(what) {
    if (what in table.state.offers) return offers.show(what);
    // Bots answer at once, so there is no offer to withdraw.
    const final = table.remaining.every((seat) => seat === table.seat || table.state.seats[seat]?.bot);
    const question = final && tOf("ask", what);
    if (question && !(await confirm(question, tOf("askText", what), tOf("action", what)))) return;
    table.ask({ type: "offer", what });
  }
  /** @param {() => Api.Offer} what */
  const offerButton = (what, applies = () => true) =>
    h(
      "button",
      {
        class: () => what() in table.state.offers && "offered",
        disabled: () => !table.playing || !(what() in table.state.offers || applies()),
        onclick: () => propose(what()),
      },
      () => tOf("action", what()),
    );
  async function resign() {
    if (await confirm(t("ask.resign"), t("askText.resign"), t("action.resign")))
      table.ask({ type: "resign" });
  }
  const hasClaims = clock ? "initial" in clock : seats.length > 2;

  return panel(
    !rated &&
      !tournament &&
      offerButton(
        () => "takeback",
        () => canTakeBack(table),
      ),
    rules.kind === "chexs" && offerButton(() => "draw"),
    !tournament && offerButton(() => "abort"),
    clock && offerButton(() => (table.paused ? "resume" : "pause")),
    h("button", { disabled: () => !table.playing, onclick: resign }, t("action.resign")),
    hasClaims &&
      h(
        "button",
        {
          title: t("action.claimHint"),
          disabled: () => !canClaim(table),
          onclick: () => table.ask({ type: "claim" }),
        },
        t("action.claim"),
      ),
    replaceable && replaceButton(table),
  );
}

/** @param {Table} table */
function replaceButton(table) {
  const propose = () =>
    loadModule(import("./replacing.js"))
      .then(({ proposeReplacement }) => proposeReplacement(table, leavers(table)))
      .catch(showError);
  return h(
    "button",
    { disabled: () => Boolean(table.state.replacement) || !leavers(table).length, onclick: propose },
    () => t(table.playing || table.state.status === "waiting" ? "action.replace" : "action.takeOver"),
  );
}

/** The seats that the viewer could have taken over: the last to have left, and those whose players are away. @param {Table} table */
function leavers({ state, presence, remaining, playing, seat }) {
  if (state.status !== "playing") return [];
  const departed = state.moves.findLast((move) => move.includes(":"))?.split(":")[1];
  const away = remaining.filter((other) => presence?.connected.includes(other) === false);
  const seats = departed ? [Number(departed), ...away] : away;
  return seats.filter((other) => playing || seat < 0 || other === seat);
}

/** A takeback cannot undo a departure, or a set opening. @param {Table} table */
function canTakeBack({ timeline, seat, state }) {
  const from = timeline.lastPlyOf(seat);
  return from >= (state.preset ?? 0) && !state.moves.slice(from).some((move) => move.includes(":"));
}

/** @param {Table} table */
function canClaim({ state, seat, playing, paused, presence }) {
  const { turn, seats, claims } = state;
  if (!playing || paused || turn === null || turn === seat || seats[turn]?.bot || claims?.includes(seat))
    return false;
  return presence?.connected.includes(turn) === false;
}
