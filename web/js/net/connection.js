import { Refusal } from "./api.js";
import { Heartbeat } from "./heartbeat.js";
import { probeServer } from "./probe.js";
import { session } from "./session.js";

/** How long a request that cannot be repeated waits for a connection. */
const QUEUE_TIMEOUT_MS = 8000;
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
 * The WebSocket, which reconnects by itself. Fires `down` when it is lost or goes silent, and `ready` when it is
 * first open or back, so that followers must follow again.
 */
class Connection extends EventTarget {
  /** Whether requests can be sent. */
  ready = false;
  /** True from `down` until `ready`. */
  down = false;
  heartbeat = new Heartbeat({
    ping: () => this.#ping(),
    stalled: () => this.#announceDown(),
    timedOut: () => this.#lost(),
  });
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {string | undefined} */
  #token;
  /** @type {Map<number, Asked>} */
  #asked = new Map();
  /** @type {Set<(message: Api.Message) => void>} */
  #listeners = new Set();
  #lastId = 0;
  /** How many sockets in a row never became ready. */
  #failures = 0;
  #stopProbing = () => {};

  start() {
    session.addEventListener("change", () => {
      if (session.token === this.#token) return;
      for (const asked of this.#asked.values()) asked.settle(new Refusal("offline"));
      this.#connect();
    });
    addEventListener("online", () => this.#ping());
    addEventListener("offline", () => this.#ping());
    document.addEventListener("visibilitychange", () => this.#ping());
    this.#connect();
  }

  /** Hears every message that is not an answer. @param {(message: Api.Message) => void} listener @param {AbortSignal} [signal] */
  listen(listener, signal) {
    if (signal?.aborted) return;
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** Runs `follow` now if the socket is ready, and at each `ready`. @param {() => void} follow @param {AbortSignal} signal */
  whenReady(follow, signal) {
    if (this.ready && !signal.aborted) follow();
    this.addEventListener("ready", follow, { signal });
  }

  /** Sends a request that matters only to this socket, and whose answer does not. @param {Api.Request} request */
  tell(request) {
    if (this.ready) this.request(request).catch(() => {});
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
      else if (!retries)
        setTimeout(() => asked.sent || asked.settle(new Refusal("offline")), QUEUE_TIMEOUT_MS);
    });
  }

  #ping() {
    this.tell({ type: "ping" });
  }

  #connect() {
    this.#close();
    const url = new URL("api/v1/ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#token = session.token;
    this.heartbeat.expectAnswer();
    socket.onopen = () => {
      const hello = this.#token ? { type: "hello", token: this.#token } : { type: "ping" };
      socket.send(JSON.stringify({ ...hello, id: "open" }));
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
  }

  #close() {
    this.#stopProbing();
    this.heartbeat.stop();
    this.ready = false;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = undefined;
    }
    for (const asked of this.#asked.values()) {
      if (asked.retries) asked.sent = false;
      else if (asked.sent) asked.settle(new Refusal("offline"));
    }
  }

  #lost() {
    this.#failures = this.ready ? 0 : this.#failures + 1;
    this.#close();
    // Jitter keeps a restarted server from meeting all its players in the same instant.
    const delay = Math.min(MAX_BACKOFF_MS, 400 * 2 ** this.#failures) * Math.random();
    this.#stopProbing = probeServer(delay, () => this.#connect());
    this.#announceDown();
  }

  #announceDown() {
    this.down = true;
    this.dispatchEvent(new Event("down"));
  }

  #announceReady() {
    this.ready = true;
    this.down = false;
    // Followers go first, so that a move that is sent again finds its game followed.
    const waiting = [...this.#asked];
    this.#asked.clear();
    this.dispatchEvent(new Event("ready"));
    for (const [id, asked] of waiting) this.#asked.set(id, asked);
    this.#flush();
  }

  #flush() {
    if (!this.ready) return;
    for (const [id, asked] of this.#asked) {
      if (asked.sent) continue;
      asked.sent = true;
      this.#socket?.send(JSON.stringify({ ...asked.request, id }));
      this.heartbeat.expectAnswer();
    }
  }

  /** @param {Api.Message} message */
  #receive(message) {
    if (message.type === "welcome") session.set({ player: message.player, token: message.token });
    if (message.type === "ok") this.#answer(message.id);
    else if (message.type === "error" && (message.id != null || message.code === "unauthorized")) {
      this.#answer(message.id, new Refusal(message.code, message.message, { wait: message.retry_after }));
    } else for (const listener of [...this.#listeners]) listener(message);
    if (!this.#socket) return;
    this.heartbeat.heard();
    if (this.ready && this.down) this.#announceReady();
    if (!this.ready || this.#asked.size) this.heartbeat.expectAnswer();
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
    } else if (unauthorized && this.#token) {
      this.#close();
      session.revoke(refusal);
    } else if (id === "open" && refusal && !unauthorized) this.#lost();
    else if (id === "open") this.#announceReady();
  }
}

export const connection = new Connection();
