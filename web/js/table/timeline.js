import { api } from "../net/api.js";
import { sharedPlies } from "./events.js";

/** A game's past: each position, and who played each entry with how much time left. */
export class Timeline {
  #table;
  /** By ply. @type {({ seat: number, clock_ms: number | null } | undefined)[]} */
  #steps = [];
  /** By the number of entries played. Kept only where the client cannot replay. @type {(Frame | undefined)[]} */
  #frames = [];
  /** @type {(Entry | undefined)[]} */
  #entries = [];
  #loading = false;
  /** Whether a state has come during the loading, which may then be too old to explain it. */
  #overtaken = false;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** Takes note of a whole new state, and fetches what it leaves unknown. @param {string[]} earlier The record until now. */
  sync(earlier) {
    const { moves, position, turn } = this.#table.state;
    const kept = sharedPlies(earlier, moves);
    this.#steps.splice(kept);
    this.#frames.splice(kept + 1);
    this.#frames[moves.length] = { position, turn };
    this.#entries = [];
    this.#load();
  }

  /** @param {Extract<Api.Message, { type: "moved" }>} event */
  add({ ply, seat, turn, position, clocks_ms }) {
    this.#steps[ply] = { seat, clock_ms: clocks_ms?.[seat] ?? null };
    if (position) this.#frames[ply + 1] = { position, turn };
  }

  /** The position after this many entries, if it is known. @param {number} plies @returns {Frame | undefined} */
  frame(plies) {
    const { kind, state } = this.#table;
    if (!kind.replay) return this.#frames[plies];
    return { position: kind.replay(state.rules, state.moves.slice(0, plies)), turn: plies % 2 };
  }

  /** @param {number} ply */
  entry(ply) {
    const { kind, state, names } = this.#table;
    const seat = kind.replay ? ply % 2 : this.#steps[ply]?.seat;
    const frames = () => [this.frame(ply), this.frame(ply + 1)];
    this.#entries[ply] ??= kind.explain(state.moves[ply], seat, names, frames);
    return this.#entries[ply];
  }

  /** The ply of a seat's last entry, or -1. @param {number} seat */
  lastPlyOf(seat) {
    return this.#table.state.moves.findLastIndex((_, ply) => this.entry(ply).seat === seat);
  }

  /** A seat's time left after this many entries, if it is known. @param {number} seat @param {number} plies */
  clock(seat, plies) {
    const { clock } = this.#table.state;
    if (clock && "per_move" in clock) return 1000 * clock.per_move;
    for (let ply = plies - 1; ply >= 0; ply--) {
      const step = this.#steps[ply];
      if (!step || step.seat === seat) return step?.clock_ms ?? undefined;
    }
    if (!clock) return undefined;
    const { periods = 0, seconds = 0 } = clock.overtime ?? {};
    return 1000 * (clock.initial + periods * seconds);
  }

  /** Two requests, however long the game. After a failure, the next state tries again. */
  async #load() {
    const { kind, state } = this.#table;
    const wanted = state.clocks_ms || !kind.replay;
    if (!wanted || state.moves.every((_, ply) => this.#steps[ply])) return;
    this.#overtaken = this.#loading;
    if (this.#loading) return;
    this.#loading = true;
    /** @type {[{ moves: Api.PlayedMove[] }, Api.State | undefined] | undefined} */
    const answers = await Promise.all([
      api(`games/${state.id}/moves`),
      kind.replay ? undefined : api(`games/${state.id}?ply=0`),
    ]).catch(() => undefined);
    this.#loading = false;
    if (answers) {
      this.#fill(answers[0].moves, answers[1]);
      this.#entries = [];
      this.#table.notify();
    }
    if (this.#overtaken) this.#load();
  }

  /** @param {Api.PlayedMove[]} played @param {Frame} [start] */
  #fill(played, start) {
    const { kind, state } = this.#table;
    const shared = sharedPlies(
      played.map(({ move }) => move),
      state.moves,
    );
    if (start) this.#frames[0] ??= { position: start.position, turn: start.turn };
    for (const facts of played.slice(0, shared)) {
      const { ply, move, turn } = facts;
      const before = this.#frames[ply];
      this.#steps[ply] = facts;
      if (kind.replay || !before) continue;
      this.#frames[ply + 1] ??= { position: kind.advance(state.rules, before.position, [move], facts), turn };
    }
  }
}
