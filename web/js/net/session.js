import { storage } from "./storage.js";

const stored = () => storage.get("session", /** @type {Api.Session | null} */ (null));

/**
 * Who is playing. Fires `change` for a new token or name, and then `replaced` if this tab did not ask for a new
 * token, so that the page on show must start over.
 */
class Session extends EventTarget {
  /** Whether the server has refused the token as banned. The token is kept, as it holds the seats after an unban. */
  banned = false;
  #current = stored();

  constructor() {
    super();
    addEventListener("storage", () => {
      const other = stored();
      if (other?.token === this.token) this.set(other);
      else this.replace(other);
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
    return storage.get("key", /** @type {string | null} */ (null));
  }

  set key(key) {
    storage.set("key", this.banned ? null : key);
  }

  /** @param {Api.Session | null} next */
  set(next) {
    if (JSON.stringify(next) === JSON.stringify(this.#current)) return;
    if (next?.token !== this.token) this.banned = false;
    this.#current = next;
    if (JSON.stringify(next) !== JSON.stringify(stored())) storage.set("session", next);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Api.Session | null} next */
  replace(next) {
    this.set(next);
    this.dispatchEvent(new Event("replaced"));
  }

  /** Acts on the server's refusal of the token. @param {import("./api.js").Refusal} refusal */
  revoke(refusal) {
    if (!refusal.isBan) return this.replace(null);
    this.banned = true;
    this.key = null;
    this.dispatchEvent(new Event("replaced"));
  }

  /** The viewer's seat in a game, or -1. @param {Api.Summary} game */
  seatIn(game) {
    const id = this.player?.id;
    return id ? game.seats.findIndex((player) => player?.id === id) : -1;
  }
}

export const session = new Session();
