import { session } from "../net/session.js";
import { confirm } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { href } from "../ui/route.js";
import { list } from "../ui/words.js";

/** @typedef {import("./table.js").Table} Table */

/** @type {Record<string, string>} */
export const OFFERS = {
  draw: "a draw",
  takeback: "a takeback",
  abort: "calling the game off",
  rematch: "a rematch",
};

/** Offers, resigning and the like. @param {Table} table @returns {Panel} */
export function actionsPanel(table) {
  const el = h("section.actions", { "aria-label": "Actions" });
  return {
    el,
    update() {
      const { state, seat } = table;
      const active = seat >= 0 && (table.over || !table.side(seat).out);
      const inputs = [
        state.status,
        state.offers,
        state.next,
        seat,
        active,
        canClaim(table),
        canTakeBack(table),
      ];
      redraw(el, inputs, () => [
        Object.entries(state.offers).map(([what, seats]) =>
          offer(table, /** @type {Api.Offer} */ (what), seats, active),
        ),
        state.next && h("a.button.primary", { href: href({ game: state.next }) }, "Go to the rematch"),
        active && !state.next && h("div.row.spread", {}, buttons(table)),
      ]);
    },
  };
}

/** @param {Table} table @param {Api.Offer} what @param {number[]} seats @param {boolean} active */
function offer(table, what, seats, active) {
  const mine = seats.includes(table.seat);
  const who = list(seats.map((seat) => table.names[seat]));
  return h(
    "div.offer",
    {},
    h("p", {}, `${mine && seats.length === 1 ? "You" : who} proposed ${OFFERS[what] ?? what}.`),
    active &&
      h(
        "div.row.spread",
        {},
        !mine && h("button.primary", { onclick: () => table.ask({ type: "offer", what }) }, "Accept"),
        h("button", { onclick: () => table.ask({ type: "decline", what }) }, mine ? "Withdraw" : "Decline"),
      ),
  );
}

/** @param {Table} table @returns {Child} */
function buttons(table) {
  const { status, offers, rules, creator, started_at, source } = table.state;
  /** @param {Api.Offer} what @param {string} label */
  const propose = (what, label, disabled = false) =>
    !(what in offers) &&
    h(
      "button",
      { class: what === "rematch" && "primary", disabled, onclick: () => table.ask({ type: "offer", what }) },
      label,
    );
  if (status === "waiting") {
    const label = creator === session.player?.id ? "Cancel the game" : "Leave the seat";
    return h("button", { onclick: () => table.ask({ type: "leave" }) }, label);
  }
  if (table.over) return Boolean(started_at) && source === "played" && propose("rematch", "Rematch");
  const resign = async () => {
    if (await confirm("Resign?", "You will be out of this game.", "Resign")) table.ask({ type: "resign" });
  };
  return [
    !table.state.rated && propose("takeback", "Takeback", !canTakeBack(table)),
    rules.kind === "chexs" && propose("draw", "Draw"),
    propose("abort", "Abort"),
    h("button", { onclick: resign }, "Resign"),
    canClaim(table) &&
      h("button", { onclick: () => table.ask({ type: "claim" }) }, "Time out the absent player"),
  ];
}

/** @param {Table} table */
const canTakeBack = (table) => table.state.moves.some((_, ply) => table.mover(ply) === table.seat);

/** @param {Table} table */
function canClaim(table) {
  const { turn, seats, clock, claims } = table.state;
  if (turn === null || turn === table.seat || seats[turn]?.bot || claims?.includes(table.seat)) return false;
  const allowed = clock ? "initial" in clock : seats.filter((_, seat) => !table.side(seat).out).length > 2;
  return allowed && table.presence?.connected.includes(turn) === false;
}
