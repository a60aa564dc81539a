// Tells the viewer, on whatever page they are, of an invitation, a check-in, or the start of a game or a rematch.

import { t, tOf } from "../i18n/translate.js";
import { api, listGames } from "../net/api.js";
import { connection } from "../net/connection.js";
import { followGame } from "../net/follow.js";
import { inbox } from "../net/inbox.js";
import { session } from "../net/session.js";
import { tabStorage } from "../net/storage.js";
import { byId, each, flagTitle, h, update } from "./dom.js";
import { iconButton } from "./icons.js";
import { toast } from "./notify.js";
import { go, href } from "./route.js";
import { sound } from "./sound.js";

/** Well within what one socket may follow. */
const MOST_AWAITED = 50;
/** The inbox has the rest. */
const MOST_ALERTS = 3;

/** The games that are followed for this, by id. @type {Map<string, AbortController>} */
const awaited = new Map();
/** @type {{ view: "game" | "tournament", id: string, text: string }[]} */
let alerts = [];
/** @type {Set<(game: Api.State) => boolean>} */
const startListeners = new Set();
/** The game on the page, which speaks for itself. */
let onShow = "";

export function mountGameAlerts() {
  each(
    byId("alerts"),
    () => alerts,
    ({ id, text }) => id + text,
    (alert) =>
      h(
        "div.alert",
        {},
        h("p", {}, alert().text),
        h(
          "a.button.primary.small",
          { href: href({ [alert().view]: alert().id }) },
          t(alert().view === "game" ? "alert.go" : "lobby.openCode"),
        ),
        iconButton("close", t("common.close"), () => dismiss(alert().id)),
      ),
  );
  tabStorage.get("awaited", /** @type {string[]} */ ([])).forEach(follow);
  connection.listen(async (message) => {
    if (message.type !== "welcome" || !message.games.length) return;
    const page = await listGames({ status: "waiting", player: String(message.player.id) }).catch(() => null);
    page?.games.forEach(awaitStart);
  });
  inbox.listen((notice) => hear(notice).catch(() => {}));
}

/**
 * Hears of each game of the viewer's that others or the server have started, until `signal` aborts.
 * @param {(game: Api.State) => boolean} listener Tells whether to go there. @param {AbortSignal} signal
 */
export function onGameStart(listener, signal) {
  if (signal.aborted) return;
  startListeners.add(listener);
  signal.addEventListener("abort", () => startListeners.delete(listener));
}

/**
 * Takes the viewer to their next game in a live tournament as it starts, since its clock is running.
 * @param {string} tournament @param {() => boolean} isFree @param {AbortSignal} signal
 */
export function goToNextGame(tournament, isFree, signal) {
  onGameStart(
    (game) => game.tournament === tournament && !(game.clock && "per_move" in game.clock) && isFree(),
    signal,
  );
  dismiss(tournament);
}

/** @param {Api.Notice} notice */
async function hear({ kind, game, tournament, player, detail }) {
  const values = { name: player?.name ?? "" };
  if (tournament && detail === "check_in")
    raise(tournament, tOf("notice", "tournament_check_in"), "tournament");
  if (!game) return;
  // At a table on a phone it would lie over the buttons that make a move. The bell is enough there.
  if (kind === "invited" && !onShow) raise(game, tOf("notice", kind, values));
  if (kind === "declined" && game !== onShow) toast(tOf("notice", kind, values));
  if (kind === "declined" || kind === "ended") dismiss(game);
  if (kind !== "started") return;
  /** @type {Api.State} */
  const state = await api(`games/${game}`);
  if (state.status !== "playing" || session.seatIn(state) < 0) return;
  const leads = [...startListeners].map((listener) => listener(state)).includes(true);
  if (!leads || game === onShow) return raise(game, startText(state));
  sound("turn");
  go({ game: state.code });
}

/** @param {Api.State} game */
const startText = (game) =>
  t(game.clock && !game.awaited?.includes(session.seatIn(game)) ? "alert.startedTimed" : "alert.started");

/** Follows a game, if the viewer is waiting for it or its rematch to start. @param {Api.Summary | Api.State} game */
export function awaitStart(game) {
  if (isAwaited(game)) follow(game.id);
}

/** Leaves a game to its own page until `signal` aborts. @param {() => Api.State} state @param {AbortSignal} signal */
export function suspendAlerts(state, signal) {
  onShow = state().id;
  release(onShow);
  dismiss(onShow);
  signal.addEventListener("abort", () => {
    onShow = "";
    awaitStart(state());
  });
}

/** @param {Api.Summary | Api.State} game */
function isAwaited(game) {
  const seat = session.seatIn(game);
  const wantsRematch = "offers" in game && !game.next && game.offers.rematch?.includes(seat);
  return seat >= 0 && (game.status === "waiting" || wantsRematch);
}

/** @param {string} id */
function follow(id) {
  if (id === onShow || awaited.has(id) || awaited.size >= MOST_AWAITED) return;
  const following = new AbortController();
  awaited.set(id, following);
  tabStorage.set("awaited", [...awaited.keys()]);
  followGame(
    id,
    following.signal,
    (message) => receive(id, message),
    () => release(id),
  );
}

/** @param {string} id @param {Api.Message} message */
function receive(id, message) {
  if (message.type === "state" || message.type === "started") {
    const { state } = message;
    if (isAwaited(state)) return;
    if (session.seatIn(state) >= 0 && state.next) raise(state.next, t("alert.rematch"));
    else if (session.seatIn(state) >= 0 && state.status === "playing") raise(id, startText(state));
  } else if (message.type === "rematch") raise(message.next, t("alert.rematch"));
  else if (message.type === "left" && message.player.id === session.player?.id) {
    if (message.kicked) toast(t("seat.kicked"));
  } else if (message.type !== "ended" && message.type !== "declined") return;
  release(id);
}

/** @param {string} id */
function release(id) {
  awaited.get(id)?.abort();
  awaited.delete(id);
  tabStorage.set("awaited", [...awaited.keys()]);
}

/** @param {string} id @param {string} text @param {"game" | "tournament"} view */
function raise(id, text, view = "game") {
  if (id === onShow || alerts.some((alert) => alert.id === id && alert.text === text)) return;
  alerts = [{ view, id, text }, ...alerts.filter((alert) => alert.id !== id)].slice(0, MOST_ALERTS);
  update(byId("alerts"));
  sound("turn");
  flagTitle();
}

/** @param {string} id Of a game or a tournament. */
export function dismiss(id) {
  alerts = alerts.filter((alert) => alert.id !== id);
  update(byId("alerts"));
}
