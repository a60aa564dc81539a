import { LANGUAGES, labels, language, t } from "../i18n/translate.js";
import { sheet } from "./dialog.js";
import { h } from "./dom.js";
import { checkbox, field, select } from "./form.js";
import { preferences } from "./preferences.js";

/** The browser's offer to install the site, where it makes one. @type {(Event & { prompt?(): void }) | undefined} */
let installOffer;
addEventListener("beforeinstallprompt", (event) => {
  // Left to itself, the browser would slide a bar over the game.
  event.preventDefault();
  installOffer = event;
});

/** @param {Event} event */
function save({ target }) {
  const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
  preferences.set(
    /** @type {Parameters<typeof preferences.set>[0]} */ (name),
    type === "checkbox" ? checked : value,
  );
  if (name === "language") location.reload();
}

function install() {
  if (matchMedia("(display-mode: standalone)").matches) return null;
  if (!installOffer) return h("small", {}, t("settings.installByHand"));
  return h("button", { onclick: () => installOffer?.prompt?.() }, t("settings.install"));
}

export function openSettings() {
  const themes = { "": t("theme.system"), ...labels("theme", ["light", "dark"]) };
  const shadings = labels("shading", ["none", "rings", "three"]);
  sheet(
    t("settings.title"),
    h(
      "div.stack",
      { onchange: save },
      h(
        "div.pair",
        {},
        field(t("settings.language"), select("language", LANGUAGES, language)),
        field(t("settings.theme"), select("theme", themes, preferences.get("theme"))),
      ),
      h("small", {}, t("settings.translations")),
      checkbox("confirm", t("settings.confirm"), preferences.get("confirm")),
      checkbox("premoves", t("settings.premoves"), preferences.get("premoves")),
      field(t("settings.shading"), select("shading", shadings, preferences.get("shading"))),
      checkbox("dots", t("settings.dots"), preferences.get("dots")),
    ),
    install(),
  );
}
