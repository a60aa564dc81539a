// Tells the viewer, on whatever page they are, when a game or a rematch that they were waiting for starts.

import { t } from "../i18n/translate.js";
import { listGames } from "../net/api.js";
import { connection } from "../net/connection.js";
import { followGame } from "../net/follow.js";
import { session } from "../net/session.js";
import { tabStorage } from "../net/storage.js";
import { byId, each, h, update } from "./dom.js";
import { iconButton } from "./icons.js";
import { toast } from "./notify.js";
import { href } from "./route.js";
import { sound } from "./sound.js";

/** Well within what one socket may follow. */
const MOST_AWAITED = 50;

/** The games that are followed for this, by id. @type {Map<string, AbortController>} */
const awaited = new Map();
/** @type {{ game: string, text: string }[]} */
let alerts = [];
/** The game on the page, which speaks for itself. */
let onShow = "";

export function mountGameAlerts() {
  each(
    byId("alerts"),
    () => alerts,
    ({ game }) => game,
    (alert) =>
      h(
        "div.alert",
        {},
        h("p", {}, alert().text),
        h("a.button.primary.small", { href: href({ game: alert().game }) }, t("alert.go")),
        iconButton("close", t("common.close"), () => dismiss(alert().game)),
      ),
  );
  tabStorage.get("awaited", /** @type {string[]} */ ([])).forEach(follow);
  connection.listen(async (message) => {
    if (message.type !== "welcome" || !message.games.length) return;
    const page = await listGames({ status: "waiting", player: String(message.player.id) }).catch(() => null);
    page?.games.forEach(awaitStart);
  });
}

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
    else if (session.seatIn(state) >= 0 && state.status === "playing") {
      raise(id, t(state.clock ? "alert.startedTimed" : "alert.started"));
    }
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

/** @param {string} game @param {string} text */
function raise(game, text) {
  if (game === onShow) return;
  alerts = [{ game, text }, ...alerts];
  update(byId("alerts"));
  sound("turn");
  if (!document.title.startsWith("●")) document.title = `● ${document.title}`;
}

/** @param {string} game */
function dismiss(game) {
  alerts = alerts.filter((alert) => alert.game !== game);
  update(byId("alerts"));
}
