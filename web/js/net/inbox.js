import { call } from "./api.js";
import { connection } from "./connection.js";
import { session } from "./session.js";
import { storage } from "./storage.js";

/**
 * What this browser has read. The server keeps only one mark, so the notices after it that were seen out of
 * order are remembered here.
 * @typedef {{ player?: string | null, read: number, seen: number[] }} Marks
 */

/** @returns {Marks} */
function marks() {
  const fresh = { player: session.player?.id, read: 0, seen: [] };
  const stored = storage.get("inbox", /** @type {Marks} */ (fresh));
  return stored.player === fresh.player ? stored : fresh;
}

/** The viewer's notices. Fires `change` when `unread` may have, and `followed` once a new socket has caught up. */
class Inbox extends EventTarget {
  /** Those that the server had as unread. @type {Api.Notice[]} */
  #notices = [];
  /** The number of the newest notice that this tab knows of. @type {number | undefined} */
  #heard;
  #askedAfter = 0;
  /** @type {Set<(notice: Api.Notice) => void>} */
  #listeners = new Set();

  start() {
    let { token } = session;
    session.addEventListener("change", () => {
      if (token === session.token) return;
      [token, this.#notices, this.#heard] = [session.token, [], undefined];
      this.#changed();
    });
    addEventListener("storage", () => this.#changed());
    connection.addEventListener("ready", () => this.#follow(marks().read));
    connection.listen((message) => {
      if (message.type === "inbox") this.#catchUp(message);
      else if (message.type === "notice") {
        this.#notices.push(message.notice);
        this.#tell([message.notice]);
      }
    });
  }

  get unread() {
    const { read, seen } = marks();
    return this.#notices.filter(({ n }) => n > read && !seen.includes(n));
  }

  /** Hears each notice that comes while the page is open. @param {(notice: Api.Notice) => void} listener @param {AbortSignal} [signal] */
  listen(listener, signal) {
    if (signal?.aborted) return;
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** Counts notices as read whenever the page is in sight, until `signal` aborts. @param {(notice: Api.Notice) => boolean} shows @param {AbortSignal} signal */
  readWhileShown(shows, signal) {
    const read = () => signal.aborted || document.hidden || this.#markRead(this.unread.filter(shows));
    this.addEventListener("change", read, { signal });
    document.addEventListener("visibilitychange", read, { signal });
    read();
  }

  /** @param {number} after */
  #follow(after) {
    this.#askedAfter = after;
    if (session.token) connection.tell({ type: "inbox", after });
  }

  /** @param {Api.Inbox} inbox */
  #catchUp({ notices, unread }) {
    // The server lacks this browser's mark, which a failed request or a restored backup explains.
    if (unread > notices.length && this.#askedAfter > 0) return this.#follow(0);
    this.#notices = unread ? notices.slice(-unread) : [];
    const last = notices.at(-1)?.n ?? this.#askedAfter;
    const read = last - this.#notices.length;
    storage.set("inbox", { ...marks(), read, seen: marks().seen.filter((n) => n > read) });
    const heard = this.#heard ?? last;
    this.#heard = last;
    this.#tell(notices.filter(({ n }) => n > heard));
    this.dispatchEvent(new Event("followed"));
  }

  /** @param {Api.Notice[]} notices */
  #tell(notices) {
    for (const notice of notices) {
      this.#heard = notice.n;
      for (const listener of [...this.#listeners]) listener(notice);
    }
    this.#changed();
  }

  /** @param {Api.Notice[]} notices */
  #markRead(notices) {
    if (!notices.length) return;
    const before = marks();
    const seen = new Set([...before.seen, ...notices.map(({ n }) => n)]);
    let { read } = before;
    while (seen.delete(read + 1)) read++;
    storage.set("inbox", { ...before, read, seen: [...seen] });
    if (read > before.read) call("inbox/read", "POST", { n: read }).catch(() => {});
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

export const inbox = new Inbox();
