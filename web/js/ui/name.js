// A visitor becomes a guest the first time they do something that needs a name.

import { api } from "../net/api.js";
import { session } from "../net/session.js";
import { dialog } from "./dialog.js";
import { h } from "./dom.js";
import { field, form } from "./form.js";

/** @param {boolean} autofocus */
export const nameField = (autofocus) =>
  field(
    "Your name",
    h("input", { name: "name", required: true, maxlength: 32, autocomplete: "nickname", autofocus }),
  );

/** @param {string} name */
export async function becomeGuest(name) {
  if (!session.player) session.set(await api("players", "POST", { name: name.trim() }));
}

/** Asks for a name if there is none yet. False if the visitor declines. */
export async function ensureName() {
  if (!session.player) {
    await dialog("What shall we call you?", (answer) =>
      form(
        "stack",
        ({ name }) => becomeGuest(name).then(answer),
        nameField(true),
        h("button.primary", {}, "Continue"),
      ),
    );
  }
  return Boolean(session.player);
}
