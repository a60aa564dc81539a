// What every view shares: the navigation, who is playing, the settings, and the state of the connection.

import { t, tOf } from "../i18n/translate.js";
import { connection } from "../net/connection.js";
import { session } from "../net/session.js";
import { byId, h, update } from "./dom.js";
import { iconButton } from "./icons.js";
import { preferences } from "./preferences.js";
import { accountHref } from "./route.js";
import { openSettings } from "./settings.js";

const PAGES = { lobby: "#", history: "#history", leaderboard: "#leaderboard", rules: "#rules" };

/** @param {() => string} viewName @returns {() => void} Brings the header up to date. */
export function mountHeader(viewName) {
  const [header, status] = [byId("header"), byId("connection")];
  const refresh = () => {
    document.documentElement.dataset.theme = preferences.get("theme");
    update(header);
    update(status);
  };
  const muted = () => preferences.get("muted");
  const links = Object.entries(PAGES).map(([name, href]) =>
    h("a", { href, "aria-current": () => viewName() === name && "page" }, tOf("nav", name)),
  );
  header.append(
    h("nav", { "aria-label": t("header.site") }, links),
    h(
      "div.tools",
      {},
      iconButton(
        () => (muted() ? "muted" : "sound"),
        () => t(muted() ? "header.unmute" : "header.mute"),
        () => preferences.set("muted", !muted()),
      ),
      iconButton("settings", t("settings.title"), openSettings),
      // A game's URL changes with the position on show, so the way back is worked out again at the click.
      h("a.who", { href: accountHref, onclick: refresh }, () => session.player?.name ?? t("account.logIn")),
    ),
  );
  const isDown = () => connection.down && !session.banned;
  status.append(h("p", { hidden: () => !isDown() }, () => isDown() && t("header.offline")));

  session.addEventListener("change", refresh);
  preferences.addEventListener("change", refresh);
  connection.addEventListener("down", refresh);
  connection.addEventListener("ready", refresh);
  refresh();
  return refresh;
}
