import { recall, remember } from "./storage.js";

/** Who is playing. Fires `change` for a new token, and `lost` when the page on show must start over. */
class Session extends EventTarget {
  #current = recall("session", /** @type {Api.Session | null} */ (null));

  constructor() {
    super();
    addEventListener("storage", () => {
      const other = recall("session", /** @type {Api.Session | null} */ (null));
      if (other?.token !== this.token) this.lose(other);
    });
  }

  get player() {
    return this.#current?.player;
  }

  get token() {
    return this.#current?.token;
  }

  /** A private server's access key. */
  get key() {
    return recall("key", /** @type {string | null} */ (null));
  }

  set key(key) {
    remember("key", key);
  }

  /** @param {Api.Session | null} next */
  set(next) {
    if (JSON.stringify(next) === JSON.stringify(this.#current)) return;
    this.#current = next;
    remember("session", next);
    this.dispatchEvent(new Event("change"));
  }

  /** For a change that this tab did not ask for. @param {Api.Session | null} next */
  lose(next = null) {
    this.set(next);
    this.dispatchEvent(new Event("lost"));
  }

  /** The viewer's seat in a game, or -1. @param {Api.Summary} game */
  seatIn(game) {
    const id = this.player?.id;
    return id ? game.seats.findIndex((player) => player?.id === id) : -1;
  }
}

export const session = new Session();
