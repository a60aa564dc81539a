import { t } from "../i18n/translate.js";
import { loginForm } from "../ui/credentials.js";
import { h, setTitle } from "../ui/dom.js";
import { keyForm } from "../ui/key-form.js";
import { currentRoute, go, parseRoute, refresh } from "../ui/route.js";

/** Asks for a private server's key, or a member's password. @param {boolean} refused Whether the link's key was no good. */
export function privateServerPage(refused) {
  setTitle(t("private.title"));
  const route = currentRoute();
  const loggedIn = () => (route.has("account") ? go(parseRoute(route.get("next") ?? "")) : refresh());
  return h(
    "div.page.medium",
    {},
    h("h1", {}, t("private.title")),
    h("p.lead", {}, t("private.lead")),
    refused && h("p.fault", { role: "alert" }, t("private.badLink")),
    h(
      "div.columns",
      {},
      h(
        "div.card.stack",
        {},
        h("h2", {}, t("private.invited")),
        h("p.muted", {}, t("private.paste")),
        keyForm((game) => (game && game !== route.get("game") ? go({ game }) : refresh())),
      ),
      loginForm(loggedIn),
    ),
  );
}
