// Offers, resigning and claims. A button that does not apply is disabled, so that none ever moves.

import { t, tOf } from "../i18n/translate.js";
import { confirm } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {TablePage} page */
export function actionsPanel({ table, offers }) {
  const { rules, rated, clock, seats, status } = table.state;
  if (table.over || (status !== "waiting" && table.seat < 0)) return null;

  /** @param {Api.Offer} what */
  async function propose(what) {
    if (what in table.state.offers) return offers.show(what);
    // Bots answer at once, so there is no offer to withdraw.
    const final = table.remaining.every((seat) => seat === table.seat || table.state.seats[seat]?.bot);
    const question = final && tOf("ask", what);
    if (question && !(await confirm(question, tOf("askText", what), tOf("action", what)))) return;
    table.ask({ type: "offer", what });
  }
  /** @param {Api.Offer} what */
  const offerButton = (what, applies = () => true) =>
    h(
      "button",
      {
        class: () => what in table.state.offers && "offered",
        disabled: () => !table.playing || !(what in table.state.offers || applies()),
        onclick: () => propose(what),
      },
      tOf("action", what),
    );
  async function resign() {
    if (await confirm(t("ask.resign"), t("askText.resign"), t("action.resign")))
      table.ask({ type: "resign" });
  }
  const hasClaims = clock ? "initial" in clock : seats.length > 2;

  return h(
    "section.actions",
    { "aria-label": t("table.actions") },
    !rated && offerButton("takeback", () => canTakeBack(table)),
    rules.kind === "chexs" && offerButton("draw"),
    offerButton("abort"),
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
  );
}

/** A takeback cannot undo a departure. @param {Table} table */
function canTakeBack({ timeline, seat, state }) {
  const from = timeline.lastPlyOf(seat);
  return from >= 0 && !state.moves.slice(from).some((move) => move.includes(":"));
}

/** @param {Table} table */
function canClaim({ state, seat, playing, presence }) {
  const { turn, seats, claims } = state;
  if (!playing || turn === null || turn === seat || seats[turn]?.bot || claims?.includes(seat)) return false;
  return presence?.connected.includes(turn) === false;
}
