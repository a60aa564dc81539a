import { connection } from "../net/connection.js";

/** Counts a game's clocks down between the server's messages. Without a connection they stand still. */
export class Clocks {
  #table;
  #since = performance.now();
  /** @type {number | undefined} */
  #pausedAt;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
    const pause = () => {
      this.#pausedAt ??= Math.max(this.#since, connection.heartbeat.heardAt);
      table.notify();
    };
    connection.addEventListener("down", pause, { signal: table.signal });
  }

  get paused() {
    return this.#pausedAt !== undefined;
  }

  /** The state's `clocks_ms` are fresh. */
  restart() {
    this.#since = performance.now();
    this.#pausedAt = undefined;
  }

  /** A seat's time left in milliseconds, if the game is timed. @param {number} seat */
  left(seat) {
    const { clocks_ms, status, turn } = this.#table.state;
    const running = status === "playing" && turn === seat;
    const spent = running ? (this.#pausedAt ?? performance.now()) - this.#since : 0;
    return clocks_ms ? Math.max(0, clocks_ms[seat] - spent) : undefined;
  }
}
