// Shows the view that the URL's fragment names.

import { checkKeyOnce, tryKey } from "./net/access.js";
import { Refusal } from "./net/api.js";
import { connection } from "./net/connection.js";
import { loadModule, MissingModule } from "./net/modules.js";
import { session } from "./net/session.js";
import { byId } from "./ui/dom.js";
import { keepScroll } from "./ui/place.js";
import { currentRoute, replace } from "./ui/route.js";
import { bannedPage, failurePage } from "./views/failure.js";

/** @type {Record<string, () => Promise<{ view: View }>>} */
const VIEWS = {
  game: () => import("./views/game.js"),
  history: () => import("./views/history.js"),
  leaderboard: () => import("./views/leaderboard.js"),
  player: () => import("./views/profile.js"),
  account: () => import("./views/account.js"),
  import: () => import("./views/import.js"),
  analysis: () => import("./study/analysis-view.js"),
  puzzles: () => import("./study/puzzles-view.js"),
  swap: () => import("./study/swap-view.js"),
  rules: () => import("./views/rules.js"),
  tournament: () => import("./views/tournament.js"),
  tournaments: () => import("./views/tournaments.js"),
  inbox: () => import("./views/inbox.js"),
  moderation: () => import("./views/moderation.js"),
  reset: () => import("./views/reset.js"),
  players: () => import("./views/players.js"),
  // Its terms have names that are also those of views.
  new: () => import("./views/lobby.js"),
  lobby: () => import("./views/lobby.js"),
};

const main = byId("view");
let showing = new AbortController();
/** Whether a module has failed to load since the page did. */
let incomplete = false;

export const viewName = () =>
  [...currentRoute().keys()].find((name) => Object.hasOwn(VIEWS, name)) ?? "lobby";

/** @param {() => void} onShown Called after each change of view. */
export async function startRouter(onShown) {
  const navigate = () => show().then(onShown);
  history.scrollRestoration = "manual";
  addEventListener("hashchange", navigate);
  session.addEventListener("replaced", navigate);
  await navigate();
  // Nearly every visit leads to a game, which then opens without a wait.
  setTimeout(() => {
    VIEWS.game().catch(() => {
      incomplete = true;
    });
  }, 500);
}

async function show() {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  const name = viewName();
  const page = await build(name, signal).catch((error) => (signal.aborted ? null : explain(error, signal)));
  if (signal.aborted || !page) return;
  const first = !main.dataset.view;
  main.dataset.view = name;
  main.replaceChildren(page);
  keepScroll(signal);
  const start = [...page.querySelectorAll("[autofocus]")].find((el) => el.checkVisibility());
  if (start instanceof HTMLElement) start.focus({ preventScroll: true });
  else if (!first) main.focus({ preventScroll: true });
}

/** @param {string} name @param {AbortSignal} signal */
async function build(name, signal) {
  const route = currentRoute();
  const key = route.get("key");
  const keyRefused = key ? !(await tryKey(key)) : false;
  signal.throwIfAborted();
  if (key !== null) {
    // Out of the address bar, so that the key is not in screenshots and bookmarks.
    route.delete("key");
    replace(route);
  }
  if (session.banned) return bannedPage();
  const [{ view }] = await Promise.all([loadModule(VIEWS[name]()), checkKeyOnce()]);
  signal.throwIfAborted();
  const { token, key: sentKey } = session;
  try {
    return await view(route, signal);
  } catch (error) {
    if (signal.aborted || !(error instanceof Refusal) || error.code !== "unauthorized") throw error;
    if (token) return void session.revoke(error);
    if (sentKey) {
      // The server may not want a key at all now.
      session.key = null;
      return void show();
    }
    return (await loadModule(import("./views/private-server.js"))).privateServerPage(keyRefused);
  }
}

/** @param {unknown} error @param {AbortSignal} signal */
function explain(error, signal) {
  if (error instanceof MissingModule) {
    if (incomplete && connection.ready && !connection.down) return void location.reload();
    incomplete = true;
  }
  if (error instanceof Refusal && error.code === "offline")
    connection.addEventListener("ready", show, { signal });
  return failurePage(error);
}
