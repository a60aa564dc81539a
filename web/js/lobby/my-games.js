import { api, listGames } from "../net/api.js";
import { session } from "../net/session.js";
import { awaitStart } from "../ui/game-alerts.js";
import { isMyTurn } from "../ui/game-list.js";

/** The games that are being played, and then those that wait. @param {Record<string, string>} filters */
export async function unfinishedGames(filters) {
  const pages = await Promise.all(["playing", "waiting"].map((status) => listGames({ ...filters, status })));
  return pages.flatMap(({ games }) => games);
}

/** With those that the player has arranged for others, and that have yet to start. @param {string} player */
async function gamesOf(player) {
  const [own, created] = await Promise.all([
    unfinishedGames({ player, limit: "200" }),
    listGames({ creator: player, status: "waiting", limit: "200" }),
  ]);
  return [...own, ...created.games.filter((game) => session.seatIn(game) < 0)];
}

/** The viewer's unfinished games, the most pressing first. */
export class MyGames {
  /** @type {Api.Summary[]} */
  games = [];
  /** When the seat on turn runs out of time, by game. A list has no clocks, so each new turn takes a request. @type {Map<string, { plies: number, at: number }>} */
  #deadlines = new Map();

  get turns() {
    return this.games.filter(isMyTurn).length;
  }

  /** The seconds that the seat on turn has, if the game is timed. @param {Api.Summary} game */
  secondsLeft({ id, status }) {
    const deadline = status === "playing" && this.#deadlines.get(id);
    return deadline ? Math.max(0, (deadline.at - Date.now()) / 1000) : undefined;
  }

  /** An outage gives time back. */
  forgetClocks() {
    this.#deadlines.clear();
  }

  async load() {
    const player = session.player?.id;
    const games = player ? await gamesOf(player) : [];
    await Promise.all(games.map((game) => this.#loadClock(game).catch(() => {})));
    const rank = (/** @type {Api.Summary} */ game) =>
      isMyTurn(game) ? 0 : game.status === "playing" ? 1 : 2;
    const due = (/** @type {Api.Summary} */ game) =>
      this.#deadlines.get(game.id)?.at ?? Number.MAX_SAFE_INTEGER;
    this.games = games.sort((a, b) => rank(a) - rank(b) || due(a) - due(b));
    games.forEach(awaitStart);
  }

  /** @param {Api.Summary} game */
  async #loadClock({ id, clock, status, plies }) {
    if (!clock || status !== "playing" || this.#deadlines.get(id)?.plies === plies) return;
    /** @type {Api.State} */
    const state = await api(`games/${id}`);
    if (!state.clocks_ms || state.turn === null) return;
    this.#deadlines.set(id, { plies: state.plies, at: Date.now() + state.clocks_ms[state.turn] });
  }
}
