import { t } from "../i18n/translate.js";
import { call } from "../net/api.js";
import { session } from "../net/session.js";
import { loginForm, passwordField, registerForm } from "../ui/credentials.js";
import { confirm } from "../ui/dialog.js";
import { h, setTitle } from "../ui/dom.js";
import { reword } from "../ui/errors.js";
import { form } from "../ui/form.js";
import { showError, toast } from "../ui/notify.js";
import { go, href, parseRoute, refresh } from "../ui/route.js";

/** @type {SlowView} */
export async function view(route, signal) {
  const next = parseRoute(route.get("next") ?? "");
  // Registering on a private server takes its key, and this brings up the page that asks for it.
  if (!session.player) await call("games?limit=1");
  setTitle(t("account.title"));
  const { player } = session;
  const done = () => go(next);
  // The guest may register in another tab.
  addEventListener("storage", () => session.player?.guest !== player?.guest && refresh(), { signal });
  return h(
    "div.page.medium",
    {},
    h(
      "header.row.apart",
      {},
      h("h1", {}, player ? h("bdi", {}, player.name) : t("account.welcome")),
      player?.id &&
        h(
          "div.row",
          {},
          h("a.button", { href: href({ player: player.id }) }, t("account.profile")),
          h("button", { onclick: () => logOut().catch(showError) }, t("account.logOut")),
        ),
    ),
    player?.guest === false
      ? h("div.columns", {}, changePassword())
      : [h("p.lead", {}, t("account.lead")), h("div.columns", {}, loginForm(done), registerForm(done))],
  );
}

function changePassword() {
  const el = form(
    "card stack",
    async (values) => {
      await call("password", "PUT", values).catch(reword("forbidden", t("account.wrongPassword")));
      el.reset();
      toast(t("account.passwordChanged"));
    },
    h("h2", {}, t("account.changePassword")),
    passwordField(t("account.currentPassword"), "password", false),
    passwordField(t("account.newPassword"), "new_password", true),
    h("button.primary", {}, t("account.changePassword")),
  );
  return el;
}

async function logOut() {
  const sure =
    !session.player?.guest ||
    (await confirm(t("account.logOutAsk"), t("account.logOutWarning"), t("account.logOut")));
  if (!sure) return;
  await call("tokens/current", "DELETE");
  session.set(null);
  go({});
}
