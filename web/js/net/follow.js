import { codeOf } from "./api.js";
import { connection } from "./connection.js";

/** How many parts of the page follow each game. @type {Map<string, number>} */
const followers = new Map();

/**
 * Follows a game until `signal` aborts, over every new connection.
 * @param {string} game Its id. @param {AbortSignal} signal
 * @param {(message: Api.Message) => void} receive
 * @param {(code: string) => void} [refused] Hears `not_found` for a deleted game, and `unauthorized` without a name.
 * @returns {() => void} Asks for the whole state again.
 */
export function followGame(game, signal, receive, refused) {
  async function watch() {
    if (signal.aborted || !connection.ready) return;
    const code = await connection.request({ type: "watch", game }).then(() => "", codeOf);
    if (signal.aborted || code === "" || code === "offline") return;
    if (code === "not_found" || code === "unauthorized") refused?.(code);
    else setTimeout(watch, 1000 + 2000 * Math.random());
  }
  if (signal.aborted) return watch;

  followers.set(game, (followers.get(game) ?? 0) + 1);
  signal.addEventListener("abort", () => {
    const left = (followers.get(game) ?? 1) - 1;
    if (left) return void followers.set(game, left);
    followers.delete(game);
    connection.tell({ type: "unwatch", game });
  });
  connection.listen((message) => {
    if ("game" in message && message.game === game) receive(message);
    // The error for a deleted game has no field that names it.
    else if (message.type === "error" && message.code === "not_found") watch();
  }, signal);
  connection.whenReady(watch, signal);
  return watch;
}
