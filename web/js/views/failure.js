// The pages that stand in for one that cannot be shown.

import { t } from "../i18n/translate.js";
import { codeOf } from "../net/api.js";
import { session } from "../net/session.js";
import { confirm } from "../ui/dialog.js";
import { h, setTitle } from "../ui/dom.js";
import { messageOf } from "../ui/errors.js";

/** @param {string} title @param {string} text @param {Child[]} buttons */
function page(title, text, ...buttons) {
  setTitle(title);
  return h("div.page.narrow", {}, h("h1", {}, title), h("p.lead", {}, text), h("div.row", {}, buttons));
}

const toLobby = () => h("a.button.primary", { href: "#" }, t("failure.toLobby"));
const tryAgain = () => h("button", { onclick: () => location.reload() }, t("failure.tryAgain"));

/** @param {unknown} error */
export const failurePage = (error) =>
  codeOf(error) === "not_found"
    ? page(t("failure.notFound"), messageOf(error), toLobby())
    : page(t("failure.title"), messageOf(error), toLobby(), tryAgain());

export const deletedPage = () => page(t("failure.notFound"), t("failure.deleted"), toLobby());

export function bannedPage() {
  const logOut = async () => {
    const sure =
      !session.player?.guest ||
      (await confirm(t("account.logOutAsk"), t("banned.logOutWarning"), t("account.logOut")));
    if (sure) session.replace(null);
  };
  return page(
    t("banned.title"),
    t("banned.text"),
    tryAgain(),
    h("button.quiet", { onclick: logOut }, t("account.logOut")),
  );
}
