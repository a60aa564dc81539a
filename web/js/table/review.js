import { api } from "../net/api.js";
import { complain } from "../ui/notify.js";

const CACHED_POSITIONS = 1000;

/** Which position is on show: the latest, an earlier one, or one reached by trying other moves. */
export class Review {
  /** How many of the game's moves are shown, or null to keep up with the game. @type {number | null} */
  ply = null;
  /** The moves tried from there. @type {string[]} */
  tried = [];
  onchange = () => {};
  #table;
  /** @type {Map<string, Api.Analysis>} */
  #known = new Map();
  #asking = false;
  #failed = "-";
  /** @type {Scene | undefined} */
  #shown;

  /** @param {import("./table.js").Table} table @param {URLSearchParams} route */
  constructor(table, route) {
    this.#table = table;
    const ply = route.get("ply") ?? "";
    if (/^\d+$/.test(ply)) this.ply = Math.min(Number(ply), table.state.moves.length);
    if (table.over) this.tried = route.get("try")?.toLowerCase().split(",").filter(Boolean) ?? [];
  }

  get at() {
    return Math.min(this.ply ?? Number.POSITIVE_INFINITY, this.#table.state.moves.length);
  }

  get latest() {
    return this.at === this.#table.state.moves.length && !this.tried.length;
  }

  /** What the URL needs to come back here. @returns {Record<string, string>} */
  get route() {
    if (this.latest) return {};
    return { ply: String(this.at), ...(this.tried.length > 0 && { try: this.tried.join() }) };
  }

  /** @param {number} ply @param {string[]} tried */
  go(ply, tried = []) {
    this.ply = ply >= this.#table.state.moves.length ? null : Math.max(0, ply);
    this.tried = tried;
    this.#failed = "-";
    this.onchange();
  }

  /** @param {1 | -1} direction */
  step(direction) {
    if (!this.tried.length) this.go(this.at + direction);
    else if (direction < 0) this.go(this.at, this.tried.slice(0, -1));
  }

  /** @param {string} move */
  try(move) {
    if (!this.tried.length && this.#table.state.moves[this.at] === move) this.step(1);
    else this.go(this.at, [...this.tried, move]);
  }

  /** The position on show. While the server is asked for it, this is the nearest thing at hand. @returns {Scene} */
  scene() {
    const { state, kind, pending, seat, names, over, myTurn } = this.#table;
    const moves = [...state.moves.slice(0, this.at), ...this.tried];
    const still = { moves, seat, names, turn: null, playable: false, legal: [], costly: {}, result: null };
    /** @type {Scene} */
    let scene;
    if (this.latest && !over) {
      const { position, turn } = state;
      scene = {
        ...still,
        position,
        turn,
        playable: myTurn,
        legal: state.legal ?? [],
        costly: state.costly ?? {},
      };
      if (pending) {
        scene.moves = [...moves, pending];
        scene.position = kind.advance(state.rules, position, scene.moves);
      }
    } else if (kind.replay && !this.tried.length) {
      const result = this.latest ? state.result : null;
      const position = kind.replay(state.rules, moves);
      scene = { ...still, position, result, turn: moves.length % 2, playable: over && !result?.path };
    } else {
      const known = this.#analysis(moves);
      const guess = this.latest ? state.position : kind.replay?.(state.rules, moves);
      if (known) scene = { ...still, ...known, playable: over && known.turn !== null };
      else if (guess) scene = { ...still, position: guess };
      else scene = { ...(this.#shown ?? { ...still, position: state.position }), playable: false };
    }
    this.#shown = scene;
    return scene;
  }

  /** One request at a time, so that a held key skips positions instead of queueing them. @param {string[]} moves */
  #analysis(moves) {
    const key = moves.join();
    if (!this.#known.has(key) && !this.#asking && key !== this.#failed) this.#fetch(key, moves);
    return this.#known.get(key);
  }

  /** @param {string} key @param {string[]} moves */
  async #fetch(key, moves) {
    this.#asking = true;
    try {
      if (this.#known.size >= CACHED_POSITIONS) this.#known.clear();
      this.#known.set(key, await api("analysis", "POST", { rules: this.#table.state.rules, moves }));
    } catch (error) {
      complain(error);
      this.#failed = key;
      const { ply = moves.length - 1 } = /** @type {import("../net/api.js").Refusal} */ (error);
      this.tried = this.tried.slice(0, Math.max(0, ply - this.at));
    }
    this.#asking = false;
    if (!this.#table.signal.aborted) this.onchange();
  }
}
