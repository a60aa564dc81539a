/** How long a socket may be idle before it is pinged: during a game, and otherwise. */
const URGENT_IDLE_MS = 2000;
const IDLE_MS = 10000;
/** How long the server may owe an answer before the viewer is warned, and before the socket is given up. */
const STALL_MS = 2000;
const TIMEOUT_MS = 7000;

/** Finds a silent connection, which a browser can take minutes to notice by itself. */
export class Heartbeat {
  /** When the server was last heard, by `performance.now()`. */
  heardAt = performance.now();
  /** Whether a game is being played on the page. */
  urgent = false;
  #actions;
  #waiting = false;
  /** @type {number[]} */
  #timers = [];

  /** @param {{ ping(): void, stalled(): void, timedOut(): void }} actions */
  constructor(actions) {
    this.#actions = actions;
  }

  heard() {
    this.stop();
    this.heardAt = performance.now();
    const idle = this.urgent && !document.hidden ? URGENT_IDLE_MS : IDLE_MS;
    this.#timers = [setTimeout(this.#actions.ping, idle)];
  }

  expectAnswer() {
    if (this.#waiting) return;
    this.stop();
    this.#waiting = true;
    this.#timers = [
      setTimeout(this.#actions.stalled, STALL_MS),
      setTimeout(this.#actions.timedOut, TIMEOUT_MS),
    ];
  }

  stop() {
    this.#waiting = false;
    this.#timers.splice(0).forEach(clearTimeout);
  }
}
