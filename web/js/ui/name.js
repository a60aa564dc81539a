// A visitor becomes a guest the first time they do something that needs a name.

import { t } from "../i18n/translate.js";
import { api } from "../net/api.js";
import { session } from "../net/session.js";
import { dialog } from "./dialog.js";
import { h } from "./dom.js";
import { field, form } from "./form.js";

const named = () => Boolean(session.player);

/** Shows only while the visitor has no name. @param {boolean} autofocus */
export const nameField = (autofocus) =>
  h(
    "div",
    { hidden: named },
    field(
      t("name.label"),
      h("input", {
        name: "name",
        required: true,
        maxlength: 32,
        autocomplete: "nickname",
        autofocus,
        disabled: named,
      }),
    ),
  );

/** @param {string} name */
export async function becomeGuest(name) {
  if (!session.player) session.set(await api("players", "POST", { name: name.trim() }));
}

/** Asks for a name if there is none yet. False if the visitor declines. */
export async function ensureName() {
  if (!session.player) {
    await dialog(t("name.ask"), (answer) =>
      form(
        "stack",
        ({ name }) => becomeGuest(name).then(answer),
        nameField(true),
        h("button.primary", {}, t("common.continue")),
      ),
    );
  }
  return Boolean(session.player);
}
