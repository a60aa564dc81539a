import { api } from "../net/api.js";
import { link } from "../net/link.js";
import { session } from "../net/session.js";
import { complain } from "../ui/notify.js";
import { names } from "../ui/words.js";

const CHAT_LINES = 300;

/** @typedef {Extract<Api.Message, { type: "chat" }>} ChatLine */
/** @typedef {Extract<Api.Message, { seq: number }>} GameEvent */

/** A game that is being followed: the server's state, kept up to date, and the viewer's unanswered move. */
export class Table {
  /** @type {ChatLine[]} */
  chat = [];
  /** @type {{ connected: number[], watchers: number } | undefined} */
  presence;
  /** Who played each entry of the record, as far as is known. @type {number[]} */
  #movers = [];
  /** Whether the server wants a name before it sends the game's events. */
  needsName = false;
  /** Called after every change, with the message that caused it. @type {(cause?: Api.Message, before?: Api.State) => void} */
  onchange = () => {};
  /** @type {{ move: string, ply: number } | undefined} */
  #sent;
  #clocksAt = performance.now();

  /** @param {Api.State} state @param {GameKind} kind @param {AbortSignal} signal */
  constructor(state, kind, signal) {
    this.state = state;
    this.kind = kind;
    this.signal = signal;
    link.listen(
      (message) => "game" in message && message.game === state.id && this.#receive(message),
      signal,
    );
    link.subscribe(() => this.#watch(), { type: "unwatch", game: state.id }, signal);
  }

  /** The viewer's seat, or -1. */
  get seat() {
    return session.seatIn(this.state);
  }

  /** Guests and bots may share a name, and then their colours tell them apart. */
  get names() {
    return names(this.state).map((name, seat, all) =>
      all.indexOf(name) === all.lastIndexOf(name)
        ? name
        : `${name} (${this.kind.colourOf(this.state.position, seat)})`,
    );
  }

  get over() {
    return this.state.status === "finished" || this.state.status === "aborted";
  }

  /** The viewer's move, from when it is chosen until it is in the record or refused. */
  get pending() {
    return !this.over && this.#sent?.ply === this.state.moves.length ? this.#sent.move : undefined;
  }

  get myTurn() {
    return this.state.status === "playing" && this.state.turn === this.seat && !this.pending;
  }

  /** @param {number} seat @param {Api.Position} position */
  side(seat, position = this.state.position) {
    return this.kind.side(position, seat, this.names);
  }

  /** Who played an entry of the record, if that is known yet. @param {number} ply @returns {number | undefined} */
  mover(ply) {
    return this.kind.replay ? ply % 2 : this.#movers[ply];
  }

  /** A seat's time left in milliseconds, if the game is timed. @param {number} seat */
  clock(seat) {
    const { clocks_ms, status, turn } = this.state;
    const spent = status === "playing" && turn === seat ? performance.now() - this.#clocksAt : 0;
    return clocks_ms ? Math.max(0, clocks_ms[seat] - spent) : undefined;
  }

  /** Asks something about this game, and shows a refusal. @param {Api.Request} request */
  ask(request) {
    return link.request(/** @type {Api.Request} */ ({ ...request, game: this.state.id })).catch(complain);
  }

  /** @param {string} move @param {boolean} confirm */
  async play(move, confirm = false) {
    const { moves, seq, legal } = this.state;
    const sent = { move, ply: moves.length };
    // A move that is known to be hopeless is only sent for the server's reason.
    if (this.myTurn && (legal?.includes(move) ?? true)) this.#sent = sent;
    this.onchange();
    await this.ask({ type: "move", move, ply: sent.ply, seq, confirm });
    if (this.#sent === sent) this.#sent = undefined;
    if (!this.signal.aborted) this.onchange();
  }

  async #watch() {
    const { signal } = this;
    try {
      await link.request({ type: "watch", game: this.state.id });
    } catch (error) {
      const { code } = /** @type {import("../net/api.js").Refusal} */ (error);
      if (signal.aborted || code === "offline") return;
      if (code === "unauthorized") {
        this.needsName = true;
        this.onchange();
        this.#loadMovers();
      } else if (code === "not_found") complain(error);
      else setTimeout(() => signal.aborted || this.#watch(), 1000 + 2000 * Math.random());
    }
  }

  /** Where turns can be skipped, only the server knows who moved. */
  async #loadMovers() {
    const { id, moves } = this.state;
    if (this.kind.replay || !moves.length) return;
    /** @type {Api.MoveList | undefined} */
    const list = await api(`games/${id}/moves`).catch(() => undefined);
    for (const { ply, seat } of list?.moves ?? []) this.#movers[ply] ??= seat;
    if (!this.signal.aborted) this.onchange();
  }

  /** @param {Api.Message} message */
  #receive(message) {
    const before = this.state;
    if (message.type === "state") {
      this.needsName = false;
      this.state = message.state;
      this.#clocksAt = performance.now();
      this.#movers = [];
      this.#loadMovers();
    } else if (message.type === "chat") {
      if (this.chat.some(({ line }) => line === message.line)) return;
      this.chat = [...this.chat, message].sort((a, b) => a.line - b.line).slice(-CHAT_LINES);
    } else if (message.type === "presence") this.presence = message;
    else if (message.type === "clocks") {
      this.state = { ...before, clocks_ms: message.clocks_ms };
      this.#clocksAt = performance.now();
    } else if (!("seq" in message) || message.seq <= before.seq) return;
    else if (message.seq > before.seq + 1) return void this.#watch();
    else {
      this.state = { ...before, ...this.#changes(message), seq: message.seq };
      if ("state" in message || "clocks_ms" in message) this.#clocksAt = performance.now();
    }
    this.onchange(message, before);
  }

  /** @param {GameEvent} event @returns {Partial<Api.State>} */
  #changes(event) {
    const { state } = this;
    switch (event.type) {
      case "joined":
        return { seats: state.seats.with(event.seat, event.player) };
      case "left":
        return { seats: state.seats.with(event.seat, null) };
      case "started":
      case "took_back":
        this.#sent = undefined;
        return { claims: [], ...event.state };
      case "moved": {
        const moves = [...state.moves, event.move];
        const position = event.position ?? this.kind.advance(state.rules, state.position, moves);
        const { turn, legal, costly, clocks_ms = null } = event;
        this.#movers[event.ply] = event.seat;
        return {
          moves,
          plies: moves.length,
          position,
          turn,
          legal,
          costly,
          clocks_ms,
          offers: {},
          claims: [],
        };
      }
      case "ended": {
        const { status, result, clocks_ms = state.clocks_ms } = event;
        return { status, result, clocks_ms, turn: null, legal: [], costly: {}, offers: {}, claims: [] };
      }
      case "offered":
        return {
          offers: { ...state.offers, [event.what]: [...(state.offers[event.what] ?? []), event.seat] },
        };
      case "declined":
        return {
          offers: Object.fromEntries(Object.entries(state.offers).filter(([what]) => what !== event.what)),
        };
      case "claimed":
        return { claims: [...(state.claims ?? []), event.seat] };
      case "rematch":
        return { next: event.next, offers: {} };
      default:
        return {};
    }
  }
}
