/** @typedef {Extract<Api.Message, { seq: number }>} GameEvent */

const NOTHING_ASKED = { offers: {}, claims: [], replacement: null };

/** A game's state after its next event. @param {Api.State} state @param {GameEvent} event @param {GameKind} kind @returns {Api.State} */
export const applyEvent = (state, event, kind) => ({
  ...state,
  ...changes(state, event, kind),
  seq: event.seq,
});

/** How many moves two records have in common from the start. @param {string[]} a @param {string[]} b */
export function sharedPlies(a, b) {
  const first = a.findIndex((move, ply) => move !== b[ply]);
  return first < 0 ? a.length : first;
}

/** @param {Api.State} state @param {GameEvent} event @param {GameKind} kind @returns {Partial<Api.State>} */
function changes(state, event, kind) {
  switch (event.type) {
    case "joined":
      return { seats: state.seats.with(event.seat, event.player) };
    case "left":
      return { seats: state.seats.with(event.seat, null), reserved: state.reserved.with(event.seat, null) };
    case "started":
    case "took_back":
    case "replaced":
      return { ...NOTHING_ASKED, awaited: [], paused_until: null, ...event.state };
    case "paused":
      return { ...NOTHING_ASKED, clocks_ms: event.clocks_ms, paused_until: event.until };
    case "resumed":
      return { ...NOTHING_ASKED, clocks_ms: event.clocks_ms, paused_until: null };
    case "proposed":
      return { replacement: { seat: event.seat, player: event.player } };
    case "moved": {
      const moves = [...state.moves, event.move];
      const position = event.position ?? kind.advance(state.rules, state.position, moves);
      const { turn, legal, costly, clocks_ms = null } = event;
      return {
        moves,
        plies: moves.length,
        position,
        turn,
        legal,
        costly,
        clocks_ms,
        ...NOTHING_ASKED,
      };
    }
    case "ended": {
      const { status, result, aborted, clocks_ms = state.clocks_ms } = event;
      return {
        status,
        result,
        aborted,
        clocks_ms,
        turn: null,
        legal: [],
        costly: {},
        awaited: [],
        paused_until: null,
        ...NOTHING_ASKED,
      };
    }
    case "offered":
      return {
        offers: { ...state.offers, [event.what]: [...(state.offers[event.what] ?? []), event.seat] },
      };
    case "declined":
      return {
        offers: Object.fromEntries(Object.entries(state.offers).filter(([what]) => what !== event.what)),
        replacement: event.what === "replace" ? null : state.replacement,
      };
    case "claimed":
      return { claims: [...(state.claims ?? []), event.seat] };
    case "rematch":
      return { next: event.next, offers: {} };
    default:
      return {};
  }
}
