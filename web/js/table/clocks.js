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

  /** Whether the game is paused, or waits for this seat's player to come. @param {number} seat */
  isStopped(seat) {
    return this.#table.paused || Boolean(this.#table.state.awaited?.includes(seat));
  }

  /** A seat's time left in milliseconds, if the game is timed. @param {number} seat */
  left(seat) {
    const { clocks_ms, status, turn } = this.#table.state;
    const running = status === "playing" && turn === seat && !this.isStopped(seat);
    const spent = running ? (this.#pausedAt ?? performance.now()) - this.#since : 0;
    return clocks_ms ? Math.max(0, clocks_ms[seat] - spent) : undefined;
  }
}

/**
 * The server counts byo-yomi periods into a seat's time. This takes them out again.
 * @param {number} total In milliseconds. @param {Api.Clock | null} clock
 * @returns {{ ms: number, periods: number, inOvertime: boolean }} What is left of the main time or of the
 *   current period, and the periods that are not gone.
 */
export function splitTime(total, clock) {
  const overtime = clock && "overtime" in clock && clock.overtime;
  if (!overtime) return { ms: total, periods: 0, inOvertime: false };
  const period = 1000 * overtime.seconds;
  const main = total - overtime.periods * period;
  if (main > 0) return { ms: main, periods: overtime.periods, inOvertime: false };
  const periods = Math.ceil(total / period);
  return { ms: total - Math.max(0, periods - 1) * period, periods, inOvertime: true };
}
