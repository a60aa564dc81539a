import { api, call, listGames } from "../net/api.js";
import { inbox } from "../net/inbox.js";
import { session } from "../net/session.js";
import { staff } from "../net/staff.js";
import { isSlow } from "../ui/words.js";
import { entrantNames } from "./words.js";

/** An unchanged tournament costs the server only its ETag. */
const POLL_MS = { live: 2000, slow: 10000 };
const BOARDS = 6;

/** A tournament, kept up to date. */
export class Follower {
  /** By entrant. @type {string[]} */
  names = [];
  /** Some running games of other players. To follow one's own would count as being at its table. @type {Api.Summary[]} */
  boards = [];
  onchange = () => {};
  #signal;
  #asked = 0;
  #tag = "";
  #boardsFor = "";

  /** @param {Api.Tournament} state @param {AbortSignal} signal */
  constructor(state, signal) {
    this.state = state;
    this.#signal = signal;
    this.#show(state);
    const refresh = () => document.hidden || this.#refresh().catch(() => {});
    const poll = () =>
      setTimeout(() => signal.aborted || Promise.resolve(refresh()).then(poll), this.#pollMs);
    poll();
    document.addEventListener("visibilitychange", refresh, { signal });
    inbox.listen(({ tournament }) => tournament === state.id && refresh(), signal);
  }

  get over() {
    return this.state.status === "finished" || this.state.status === "aborted";
  }

  /** The viewer's line of the standings. */
  get own() {
    return this.state.standings.find(({ player }) => player.id === session.player?.id);
  }

  get ownGames() {
    const entrant = this.own?.entrant ?? -1;
    return this.state.games.filter(
      ({ status, entrants }) => status === "playing" && entrants.includes(entrant),
    );
  }

  get organising() {
    return Boolean(staff.role) || this.state.organiser.id === session.player?.id;
  }

  /** Sends a request under the tournament's path, and shows the answer. @param {string} path @param {string} method @param {object} [body] */
  async ask(path, method = "POST", body = undefined) {
    /** @type {Api.Tournament} */
    const state = await api(`tournaments/${this.state.id}/${path}`, method, body);
    // A poll that is under way may be older.
    this.#asked++;
    this.#tag = "";
    this.#show(state);
  }

  get #pollMs() {
    return this.over || isSlow(this.state.clock) ? POLL_MS.slow : POLL_MS.live;
  }

  async #refresh() {
    const own = ++this.#asked;
    const answer = await call(`tournaments/${this.state.id}`);
    const [tag, text] = [answer.headers.get("ETag") ?? "", await answer.text()];
    if (own !== this.#asked || this.#signal.aborted) return;
    // What the page says of the time changes even when the tournament does not.
    if (tag && tag === this.#tag) return this.state.status === "waiting" && this.onchange();
    this.#tag = tag;
    this.#show(JSON.parse(text));
  }

  /** @param {Api.Tournament} state */
  #show(state) {
    this.state = state;
    this.names = entrantNames(state);
    this.onchange();
    this.#loadBoards().catch(() => {
      this.#boardsFor = "";
    });
  }

  async #loadBoards() {
    const running = this.state.games.filter(({ status }) => status === "playing").map(({ id }) => id);
    if (this.#boardsFor === running.join()) return;
    this.#boardsFor = running.join();
    const filters = { tournament: this.state.id, status: "playing", limit: String(5 * BOARDS) };
    const { games } = running.length ? await listGames(filters) : { games: [] };
    if (this.#signal.aborted || this.#boardsFor !== running.join()) return;
    // A board stays until its game ends.
    const kept = this.boards.filter(({ id }) => running.includes(id));
    const others = games.filter((game) => session.seatIn(game) < 0 && !kept.some(({ id }) => id === game.id));
    this.boards = [...kept, ...others].slice(0, BOARDS);
    this.onchange();
  }
}
