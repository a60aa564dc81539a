import { offline, Refusal } from "./api.js";
import { session } from "./session.js";

/** How long the server may stay silent when it owes an answer. */
const PATIENCE_MS = 8000;
const PING_MS = 15000;
const MAX_BACKOFF_MS = 5000;
const MAX_RETRIES = 10;

/**
 * @typedef {object} Asked
 * @property {Api.Request} request
 * @property {number} retries How often it may still be repeated after `unavailable`; 0 if it is not safe to repeat.
 * @property {boolean} sent
 * @property {(refusal?: Refusal) => void} settle
 */

/**
 * The WebSocket, which mends itself. Fires `ready` on each new connection, when followers must
 * follow again, and `down` when one is lost.
 */
class Link extends EventTarget {
  ready = false;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {string | undefined} */
  #token;
  /** @type {Map<number, Asked>} */
  #asked = new Map();
  /** @type {Set<(message: Api.Message) => void>} */
  #listeners = new Set();
  #lastId = 0;
  #failures = 0;
  #retry = 0;
  #watchdog = 0;

  start() {
    session.addEventListener("change", () => {
      if (session.token === this.#token) return;
      for (const asked of this.#asked.values()) asked.settle(offline());
      this.#connect();
    });
    const check = () => {
      if (this.ready) this.request({ type: "ping" }).catch(() => {});
      else if (!this.#socket) this.#connect();
    };
    addEventListener("online", check);
    document.addEventListener("visibilitychange", check);
    setInterval(check, PING_MS);
    this.#connect();
  }

  /** @param {(message: Api.Message) => void} listener @param {AbortSignal} signal */
  listen(listener, signal) {
    if (signal.aborted) return;
    this.#listeners.add(listener);
    signal.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /**
   * Runs `follow` now and on every new connection, and sends `leave` when `signal` aborts.
   * @param {() => void} follow @param {Api.Request} leave @param {AbortSignal} signal
   */
  subscribe(follow, leave, signal) {
    if (signal.aborted) return;
    if (this.ready) follow();
    this.addEventListener("ready", follow, { signal });
    signal.addEventListener("abort", () => this.ready && this.request(leave).catch(() => {}));
  }

  /**
   * Settles with the server's answer. A `move` or `create` outlives a lost connection and is sent
   * again, which its `ply` or `nonce` makes safe. Anything else fails instead.
   * @param {Api.Request} request @returns {Promise<void>}
   */
  request(request) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      const retries = request.type === "move" || request.type === "create" ? MAX_RETRIES : 0;
      /** @type {Asked} */
      const asked = {
        request,
        retries,
        sent: false,
        settle: (refusal) => {
          this.#asked.delete(id);
          if (refusal) reject(refusal);
          else resolve();
        },
      };
      this.#asked.set(id, asked);
      if (this.ready) this.#flush();
      else if (!retries) setTimeout(() => asked.sent || asked.settle(offline()), PATIENCE_MS);
    });
  }

  #connect() {
    this.#close();
    const url = new URL("api/v1/ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#token = session.token;
    this.#expectAnswer();
    socket.onopen = () => {
      const hello = this.#token ? { type: "hello", token: this.#token } : { type: "ping" };
      socket.send(JSON.stringify({ ...hello, id: "open" }));
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
  }

  #close() {
    clearTimeout(this.#retry);
    this.#heard();
    this.ready = false;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = undefined;
    }
    for (const asked of this.#asked.values()) {
      if (asked.retries) asked.sent = false;
      else if (asked.sent) asked.settle(offline());
    }
  }

  #lost() {
    this.#close();
    // Jitter keeps a restarted server from meeting all its players in the same instant.
    const ceiling = Math.min(MAX_BACKOFF_MS, 400 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.#connect(), ceiling * (0.25 + 0.75 * Math.random()));
    this.dispatchEvent(new Event("down"));
  }

  #flush() {
    if (!this.ready) return;
    for (const [id, asked] of this.#asked) {
      if (asked.sent) continue;
      asked.sent = true;
      this.#socket?.send(JSON.stringify({ ...asked.request, id }));
      this.#expectAnswer();
    }
  }

  /** A browser can take minutes to notice a dead connection by itself. */
  #expectAnswer() {
    this.#watchdog ||= setTimeout(() => this.#lost(), PATIENCE_MS);
  }

  #heard() {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
  }

  /** @param {Api.Message} message */
  #receive(message) {
    this.#heard();
    if (message.type === "welcome") session.set({ player: message.player, token: message.token });
    else if (message.type === "ok") this.#answer(message.id);
    else if (message.type === "error") this.#answer(message.id, new Refusal(message.code, message.message));
    else for (const listener of this.#listeners) listener(message);
    if (this.#socket && (!this.ready || this.#asked.size)) this.#expectAnswer();
  }

  /** @param {string | number | null | undefined} id @param {Refusal} [refusal] */
  #answer(id, refusal) {
    const unauthorized = refusal?.code === "unauthorized";
    if (typeof id === "number") {
      const asked = this.#asked.get(id);
      if (asked && refusal?.code === "unavailable" && asked.retries > 1) {
        asked.retries--;
        setTimeout(() => {
          asked.sent = false;
          this.#flush();
        }, 1000);
      } else asked?.settle(refusal);
    } else if (unauthorized && this.#token) session.lose();
    else if (id === "open" && refusal && !unauthorized) this.#lost();
    else if (id === "open") {
      this.ready = true;
      this.#failures = 0;
      // Followers go first, so that a move that is sent again finds its game followed.
      const waiting = [...this.#asked];
      this.#asked.clear();
      this.dispatchEvent(new Event("ready"));
      for (const [id, asked] of waiting) this.#asked.set(id, asked);
      this.#flush();
    }
  }
}

export const link = new Link();
