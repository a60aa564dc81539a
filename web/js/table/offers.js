import { list } from "../i18n/format.js";
import { t, tOf } from "../i18n/translate.js";

/** How long the slot stays empty between two offers, so that a press meant for one cannot answer the other. */
const GAP_MS = 800;

/** Who proposes what. A takeback names the moves that would go. @param {import("./table.js").Table} table @param {Api.Offer} what */
export function offerText(table, what) {
  const { state, timeline, names, seat } = table;
  const seats = state.offers[what] ?? [];
  if (what === "replace" && state.replacement) {
    return t("replace.proposed", {
      name: state.replacement.player.name,
      leaver: names[state.replacement.seat],
    });
  }
  const from = what === "takeback" ? Math.max(0, timeline.lastPlyOf(seats[0])) : state.moves.length;
  const moves = list(state.moves.slice(from).map((_, index) => timeline.entry(from + index).label));
  if (seats.length === 1 && seats[0] === seat) return tOf("myOffer", what, { moves });
  return tOf("offer", what, { moves, count: seats.length, names: list(seats.map((seat) => names[seat])) });
}

/** Which of the open offers has the place with the Accept button. */
export class OfferSlot {
  /** @type {Api.Offer | undefined} */
  shown;
  #table;
  /** The offer that has just left the slot. @type {Api.Offer | undefined} */
  #closed;
  #timer = 0;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
    this.follow();
  }

  get open() {
    const { offers, replacement } = this.#table.state;
    // A watcher's proposal is open before any seat has agreed to it.
    return /** @type {Api.Offer[]} */ (Object.keys({ ...offers, ...(replacement && { replace: [] }) }));
  }

  follow() {
    if (this.shown && !this.open.includes(this.shown)) {
      [this.#closed, this.shown] = [this.shown, undefined];
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => {
        this.#closed = undefined;
        this.#table.notify();
      }, GAP_MS);
    }
    this.shown ??= this.open.find((what) => !this.#closed || what === this.#closed);
  }

  /** @param {Api.Offer} what */
  show(what) {
    this.shown = what;
    this.#table.notify();
  }
}
