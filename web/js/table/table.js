import { connection } from "../net/connection.js";
import { followGame } from "../net/follow.js";
import { session } from "../net/session.js";
import { sendMove, unsentMoves } from "../net/unsent-moves.js";
import { showError } from "../ui/notify.js";
import { names } from "../ui/words.js";
import { ChatLog } from "./chat-log.js";
import { Clocks } from "./clocks.js";
import { applyEvent, sharedPlies } from "./events.js";
import { Timeline } from "./timeline.js";

/**
 * @typedef {object} Change
 * @property {Api.Message} cause
 * @property {Api.State} before
 * @property {boolean} rewound Whether moves have been taken back.
 */

/** A game that is being followed: the server's state, kept up to date, and the viewer's unanswered move. */
export class Table {
  chat = new ChatLog();
  /** @type {{ connected: number[], watchers: number } | undefined} */
  presence;
  /** Whether the server wants a name before it sends the game's events. */
  needsName = false;
  deleted = false;
  /** The viewer's conditional moves: what is still to come of each line. @type {string[][]} */
  plan = [];
  /** Whether the board takes a line of conditional moves, instead of the viewer's own move. */
  planning = false;
  /** Called after every change. @type {(change?: Change) => void} */
  onchange = () => {};
  /** @type {import("../net/unsent-moves.js").MoveRequest | undefined} */
  #sent;
  /** The requests that await an answer, as JSON. @type {Set<string>} */
  #asking = new Set();
  #refetch;

  /** @param {Api.State} state @param {GameKind} kind @param {AbortSignal} signal */
  constructor(state, kind, signal) {
    this.state = state;
    this.names = names(state);
    this.kind = kind;
    this.signal = signal;
    this.clocks = new Clocks(this);
    this.timeline = new Timeline(this);
    this.timeline.sync([]);
    this.#refetch = followGame(
      state.id,
      signal,
      (message) => this.#receive(message),
      (code) => {
        this.needsName = code === "unauthorized";
        this.deleted = code === "not_found";
        this.notify();
      },
    );
    signal.addEventListener("abort", () => {
      connection.heartbeat.urgent = false;
    });
    const unsent = unsentMoves().find(({ game }) => game === state.id);
    // It was sent again as the page loaded, and a refusal is shown there.
    if (unsent) this.#send(unsent).catch(() => {});
  }

  /** The viewer's seat, or -1. */
  get seat() {
    return session.seatIn(this.state);
  }

  get over() {
    return this.state.status === "finished" || this.state.status === "aborted";
  }

  /** Whether other moves may be tried: it is over, and was played. An import has no start unless its record gave a date. */
  get reviewable() {
    return this.over && (this.state.started_at !== null || this.state.source === "imported");
  }

  /** The seats that are still in. */
  get remaining() {
    return [...this.state.seats.keys()].filter((seat) => !this.kind.isOut(this.state.position, seat));
  }

  /** Whether the game is on, and the viewer is in it. */
  get playing() {
    return this.state.status === "playing" && this.remaining.includes(this.seat);
  }

  /** The viewer's move, from when it is chosen until it is in the record or refused. */
  get pending() {
    const sent = this.#sent;
    const current = !this.over && this.state.turn === this.seat && sent?.ply === this.state.moves.length;
    return current && this.kind.allows(this.state, sent.move) ? sent.move : undefined;
  }

  get myTurn() {
    return this.state.status === "playing" && this.state.turn === this.seat && !this.pending && !this.paused;
  }

  get paused() {
    return Boolean(this.state.paused_until);
  }

  get hosting() {
    return this.state.creator === session.player?.id;
  }

  /** Whether a seat is kept for the viewer. */
  get invited() {
    return (
      this.state.status === "waiting" &&
      this.state.reserved.some((kept) => kept && kept.id === session.player?.id)
    );
  }

  /** @param {Change} [change] */
  notify(change) {
    if (!this.signal.aborted) this.onchange(change);
  }

  /** Asks something about this game, unless it is being asked already, and shows a refusal. True if it was done. @param {Api.Request} request */
  async ask(request) {
    const key = JSON.stringify(request);
    if (this.#asking.has(key)) return false;
    this.#asking.add(key);
    const done = await connection
      .request(/** @type {Api.Request} */ ({ ...request, game: this.state.id }))
      .then(() => true, showError);
    this.#asking.delete(key);
    return Boolean(done);
  }

  /** @param {string} move @param {boolean} confirm */
  play(move, confirm = false) {
    const { id, moves, seq } = this.state;
    this.#send({ type: "move", game: id, move, ply: moves.length, seq, confirm }).catch(showError);
  }

  /** @param {import("../net/unsent-moves.js").MoveRequest} request */
  async #send(request) {
    this.#sent = request;
    this.notify();
    try {
      await sendMove(request);
    } finally {
      if (this.#sent === request) this.#sent = undefined;
      this.notify();
    }
  }

  /** @param {Api.Message} message */
  #receive(message) {
    const before = this.state;
    if (message.type === "state") {
      this.needsName = false;
      this.state = message.state;
      this.plan = [];
      this.chat.startOver();
    } else if (message.type === "chat") {
      if (!this.chat.add(message)) return;
    } else if (message.type === "presence") {
      this.presence = message;
      this.chat.caughtUp();
    } else if (message.type === "clocks") this.state = { ...before, clocks_ms: message.clocks_ms };
    else if (message.type === "chat_deleted") this.chat.remove(message.line);
    else if (message.type === "plan") this.plan = message.lines;
    else if (message.type === "arrived") {
      this.state = { ...before, awaited: before.awaited?.filter((seat) => seat !== message.seat) };
      if (message.seat === before.turn) this.clocks.restart();
    } else if (!("seq" in message) || message.seq <= before.seq) return;
    else if (message.seq > before.seq + 1) return this.#refetch();
    else this.state = applyEvent(before, message, this.kind);

    const rewound = sharedPlies(before.moves, this.state.moves) < before.moves.length;
    if (rewound) this.#sent = undefined;
    if ("state" in message || "clocks_ms" in message) this.clocks.restart();
    if ("state" in message) this.timeline.sync(before.moves);
    if (message.type === "moved") {
      this.timeline.add(message);
      this.plan = this.plan.flatMap(([first, ...rest]) =>
        first === message.move && rest.length ? [rest] : [],
      );
    } else if (message.type === "took_back" || message.type === "replaced") this.plan = [];
    this.names = names(this.state);
    connection.heartbeat.urgent = this.state.status === "playing";
    this.notify({ cause: message, before, rewound });
  }
}
