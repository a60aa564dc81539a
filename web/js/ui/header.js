// What every view shares: the navigation, who is playing, the settings, and the state of the connection.

import { t, tOf } from "../i18n/translate.js";
import { connection } from "../net/connection.js";
import { inbox } from "../net/inbox.js";
import { session } from "../net/session.js";
import { staff } from "../net/staff.js";
import { dialog } from "./dialog.js";
import { byId, countInTitle, h, update } from "./dom.js";
import { drawIcon, iconButton } from "./icons.js";
import { preferences } from "./preferences.js";
import { accountHref } from "./route.js";
import { openSettings } from "./settings.js";

/** The header shows as many of the first as fit, and More has them all. */
const PAGES = {
  lobby: "#",
  tournaments: "#tournaments",
  history: "#history",
  puzzles: "#puzzles",
  leaderboard: "#leaderboard",
  rules: "#rules",
  players: "#players",
  moderation: "#moderation",
};
/** Views that belong to a page of another name. @type {Record<string, string>} */
const PARENTS = { new: "lobby", tournament: "tournaments", analysis: "puzzles", swap: "puzzles" };

/** @param {() => string} viewName @returns {() => void} Brings the header up to date. */
export function mountHeader(viewName) {
  const [header, status] = [byId("header"), byId("connection")];
  const refresh = () => {
    document.documentElement.dataset.theme = preferences.get("theme");
    countInTitle(inbox.unread.length);
    update(header);
    update(status);
  };
  const muted = () => preferences.get("muted");
  /** @param {"a" | "a.button"} spec */
  const links = (spec) =>
    Object.entries(PAGES).map(([name, href]) =>
      h(
        spec,
        {
          href,
          hidden: () => name === "moderation" && !staff.role,
          "aria-current": () => (PARENTS[viewName()] ?? viewName()) === name && "page",
        },
        tOf("nav", name),
      ),
    );
  const more = h(
    "button",
    {
      onclick: () =>
        dialog(t("header.more"), (close) =>
          h(
            "div.stack",
            { onclick: () => close(null) },
            links("a.button"),
            h("button.quiet", {}, t("common.close")),
          ),
        ),
    },
    t("header.more"),
  );
  header.append(
    h("nav", { "aria-label": t("header.site") }, links("a"), more),
    h(
      "div.tools",
      {},
      iconButton(
        () => (muted() ? "muted" : "sound"),
        () => t(muted() ? "header.unmute" : "header.mute"),
        () => preferences.set("muted", !muted()),
      ),
      inboxLink(),
      iconButton("settings", t("settings.title"), openSettings),
      // A game's URL changes with the position on show, so the way back is worked out again at the click.
      h("a.who", { href: accountHref, onclick: refresh }, () => session.player?.name ?? t("account.logIn")),
    ),
  );
  const isDown = () => connection.down && !session.banned;
  status.append(h("p", { hidden: () => !isDown() }, () => isDown() && t("header.offline")));

  session.addEventListener("change", refresh);
  preferences.addEventListener("change", refresh);
  inbox.addEventListener("change", refresh);
  staff.addEventListener("change", refresh);
  connection.addEventListener("down", refresh);
  connection.addEventListener("ready", refresh);
  refresh();
  return refresh;
}

function inboxLink() {
  const count = () => inbox.unread.length;
  const label = () => (count() ? t("inbox.unread", { count: count() }) : t("inbox.title"));
  return h(
    "a.button.icon.inbox",
    { href: "#inbox", hidden: () => !session.player, title: label, "aria-label": label },
    drawIcon("inbox"),
    h("span.count", { hidden: () => !count() }, () => (count() > 99 ? "99+" : count())),
  );
}
