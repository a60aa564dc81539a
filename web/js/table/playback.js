import { api, Refusal } from "../net/api.js";
import { showError } from "../ui/notify.js";

const CACHED_POSITIONS = 1000;
const MOVE = /^([a-z]+\d+){1,2}[qrbn]?$|^(swap|pass)$/;

/**
 * @typedef {object} Place
 * @property {number} ply How many of the game's moves are played. Infinity keeps up with the game.
 * @property {string[]} tried The moves tried from there.
 */

/** @type {Place} */
const LATEST = { ply: Number.POSITIVE_INFINITY, tried: [] };

/**
 * Which position is on show: the latest, an earlier one, or one reached by trying other moves.
 * It moves on only once the position is known, so the board never shows another than the page names.
 */
export class Playback {
  onchange = () => {};
  #table;
  #shown = LATEST;
  #wanted = LATEST;
  /** @type {Map<string, Api.Analysis>} */
  #analyses = new Map();
  #asking = false;
  /** @type {string | undefined} */
  #failed;

  /** @param {import("./table.js").Table} table @param {URLSearchParams} route */
  constructor(table, route) {
    this.#table = table;
    const ply = route.get("ply") ?? "";
    const tried = table.over ? (route.get("try")?.toLowerCase().split(",") ?? []) : [];
    this.go(
      /^\d+$/.test(ply) ? Number(ply) : LATEST.ply,
      tried.every((move) => MOVE.test(move)) ? tried : [],
    );
  }

  get at() {
    return this.#plies(this.#shown);
  }

  get tried() {
    return this.#shown.tried;
  }

  get latest() {
    return this.at === this.#table.state.moves.length && !this.tried.length;
  }

  /** The record that leads to the position on show. */
  get moves() {
    return this.#moves(this.#shown);
  }

  /** The position on show, with its legal moves and result where the server has been asked. */
  get frame() {
    return this.#frame(this.#shown) ?? this.#table.state;
  }

  /** What the URL needs to come back here. @returns {Record<string, string>} */
  get route() {
    // Conditional moves are secret, and an address is easily shared.
    const { ply, tried } = this.#table.planning ? LATEST : this.#wanted;
    if (ply === LATEST.ply && !tried.length) return {};
    return { ply: String(this.#plies(this.#wanted)), ...(tried.length > 0 && { try: tried.join() }) };
  }

  /** What one of the tried moves did. @param {number} index */
  triedEntry(index) {
    const [before, after] = [index, index + 1].map((count) =>
      this.#frame({ ply: this.at, tried: this.tried.slice(0, count) }),
    );
    const { kind, names } = this.#table;
    return kind.explain(this.tried[index], before?.turn ?? undefined, names, () => [before, after]);
  }

  /** @param {number} ply @param {string[]} tried */
  go(ply, tried = []) {
    this.#wanted = { ply: ply >= this.#table.state.moves.length ? LATEST.ply : Math.max(0, ply), tried };
    this.retry();
    this.onchange();
  }

  toLatest() {
    this.go(LATEST.ply);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const [ply, { tried }] = [this.#plies(this.#wanted), this.#wanted];
    if (!tried.length) this.go(ply + direction);
    else if (direction < 0) this.go(ply, tried.slice(0, -1));
  }

  /** @param {string} move */
  try(move) {
    if (!this.tried.length && this.#table.state.moves[this.at] === move) this.go(this.at + 1);
    else this.go(this.at, [...this.tried, move]);
  }

  /** Shows what is wanted if it is known by now, and asks for what is missing even if that has failed before. */
  retry() {
    this.#failed = undefined;
    this.#settle();
  }

  #settle() {
    const { kind, over, planning } = this.#table;
    const known = this.#frame(this.#wanted);
    if (known) this.#shown = this.#wanted;
    const moves = this.#moves(this.#wanted);
    const needed = !known || ((over || planning) && (!kind.replay || this.#wanted.tried.length > 0));
    // One request at a time, so that a held key skips positions instead of queueing them.
    if (needed && !this.#asking && !this.#analyses.has(moves.join()) && moves.join() !== this.#failed) {
      this.#analyse(moves);
    }
  }

  /** @param {Place} place */
  #plies({ ply }) {
    return Math.min(ply, this.#table.state.moves.length);
  }

  /** @param {Place} place */
  #moves(place) {
    return [...this.#table.state.moves.slice(0, this.#plies(place)), ...place.tried];
  }

  /** @param {Place} place @returns {(Frame & Partial<Api.Analysis>) | undefined} */
  #frame(place) {
    const { kind, state, timeline } = this.#table;
    const moves = this.#moves(place);
    const analysis = this.#analyses.get(moves.join());
    if (analysis || !place.tried.length) return analysis ?? timeline.frame(moves.length);
    return kind.replay && { position: kind.replay(state.rules, moves), turn: moves.length % 2 };
  }

  /** @param {string[]} moves */
  async #analyse(moves) {
    const wanted = this.#wanted;
    this.#asking = true;
    try {
      const analysis = await api("analysis", "POST", { rules: this.#table.state.rules, moves });
      if (this.#analyses.size >= CACHED_POSITIONS) this.#analyses.delete([...this.#analyses.keys()][0]);
      this.#analyses.set(moves.join(), analysis);
    } catch (error) {
      this.#failed = moves.join();
      if (wanted === this.#wanted && !this.#table.signal.aborted) this.#giveUp(error);
    }
    this.#asking = false;
    if (this.#table.signal.aborted) return;
    this.#settle();
    this.onchange();
  }

  /** @param {unknown} error */
  #giveUp(error) {
    const wanted = this.#wanted;
    if (error instanceof Refusal && error.ply != null) {
      this.#wanted = {
        ...wanted,
        tried: wanted.tried.slice(0, Math.max(0, error.ply - this.#plies(wanted))),
      };
    } else if (this.#frame(wanted)) return;
    else this.#wanted = this.#shown;
    showError(error);
  }
}
