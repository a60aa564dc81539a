// Starts the client, and shows the view that the URL's fragment names.

import { Refusal } from "./net/api.js";
import { link } from "./net/link.js";
import { session } from "./net/session.js";
import { byId, h, setTitle } from "./ui/dom.js";
import { mountMasthead } from "./ui/masthead.js";
import { messageOf } from "./ui/notify.js";
import { params, replace } from "./ui/route.js";

/** @type {Record<string, () => Promise<{ view: View }>>} */
const VIEWS = {
  game: () => import("./views/game.js"),
  history: () => import("./views/history.js"),
  leaderboard: () => import("./views/leaderboard.js"),
  player: () => import("./views/profile.js"),
  account: () => import("./views/account.js"),
  import: () => import("./views/import.js"),
  rules: () => import("./views/rules.js"),
  lobby: () => import("./views/lobby.js"),
};

const main = byId("view");
let showing = new AbortController();
let keyRefused = false;

async function show() {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  const route = params();
  const key = route.get("key");
  if (key) {
    // Out of the address bar, so that the key is not in screenshots and bookmarks.
    session.key = key;
    route.delete("key");
    replace(route);
  }
  const name = [...route.keys()].find((name) => Object.hasOwn(VIEWS, name)) ?? "lobby";
  let page;
  try {
    const { view } = await VIEWS[name]();
    if (!signal.aborted) page = await view(route, signal);
  } catch (error) {
    if (!signal.aborted) page = await explain(error, signal);
  }
  if (signal.aborted || !page) return;
  const first = !main.dataset.view;
  main.dataset.view = name;
  main.replaceChildren(page);
  for (const item of document.querySelectorAll(".masthead nav a")) {
    item.ariaCurrent = (item.getAttribute("href")?.slice(1) || "lobby") === name ? "page" : null;
  }
  scrollTo(0, 0);
  const start = page.querySelector("[autofocus]");
  if (start instanceof HTMLElement) start.focus({ preventScroll: true });
  else if (!first) main.focus({ preventScroll: true });
}

/** The page that stands in for one that failed. @param {unknown} error @param {AbortSignal} signal */
async function explain(error, signal) {
  const code = error instanceof Refusal ? error.code : "";
  if (code === "unauthorized") {
    if (!session.token && !session.key) return (await import("./views/gate.js")).gate(keyRefused);
    // Whatever was sent is no good, and the server may not want anything at all.
    if (session.token) session.set(null);
    else {
      keyRefused = true;
      session.key = null;
    }
    return void show();
  }
  if (code === "offline") link.addEventListener("ready", show, { signal });
  const title = code === "not_found" ? "Nothing here" : "That did not load";
  setTitle(title);
  return h(
    "div.page.narrow",
    {},
    h("h1", {}, title),
    h("p.lead", {}, messageOf(error)),
    h(
      "div.row",
      {},
      h("a.button.primary", { href: "#" }, "To the lobby"),
      code !== "not_found" && h("button", { onclick: () => location.reload() }, "Try again"),
    ),
  );
}

mountMasthead();
addEventListener("hashchange", show);
session.addEventListener("lost", show);
link.start();
// Nearly every visit leads to a game, which then opens without a wait.
show().then(() => setTimeout(() => VIEWS.game().catch(() => {}), 500));
