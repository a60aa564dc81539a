const KEPT_LINES = 300;

/** @typedef {Extract<Api.Message, { type: "chat" }>} ChatLine */

/** A game's chat lines, in order. */
export class ChatLog {
  /** @type {ChatLine[]} */
  lines = [];
  /** The old lines that follow a `state`, until they have all come. @type {ChatLine[] | undefined} */
  #replayed;

  /** The server is about to send its lines again. They replace ours, of which some may have been erased. */
  startOver() {
    this.#replayed = [];
  }

  caughtUp() {
    if (this.#replayed) this.lines = this.#replayed.sort((a, b) => a.line - b.line);
    this.#replayed = undefined;
  }

  /** @param {number} deleted */
  remove(deleted) {
    this.lines = this.lines.filter(({ line }) => line !== deleted);
  }

  /** Tells whether the line is a new one. @param {ChatLine} message */
  add(message) {
    this.#replayed?.push(message);
    if (this.#replayed || this.lines.some(({ line }) => line === message.line)) return false;
    // Watchers' lines reach the players only after the end, and belong among the earlier ones.
    this.lines = [...this.lines, message].sort((a, b) => a.line - b.line).slice(-KEPT_LINES);
    return true;
  }
}
