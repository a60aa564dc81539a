// The forms that log in and register.

import { t } from "../i18n/translate.js";
import { call, listGames } from "../net/api.js";
import { session } from "../net/session.js";
import { confirm } from "./dialog.js";
import { h } from "./dom.js";
import { reword } from "./errors.js";
import { field, form } from "./form.js";

/** @param {string} label @param {string} name @param {boolean} fresh */
export const passwordField = (label, name, fresh) =>
  field(
    label,
    h("input", {
      type: "password",
      name,
      required: true,
      minlength: fresh && 8,
      maxlength: 256,
      autocomplete: fresh ? "new-password" : "current-password",
    }),
  );

/** @param {() => void} done */
export function loginForm(done) {
  /** @param {{ name: string, password: string }} login */
  async function logIn(login) {
    if (!(await mayLeaveGuest())) return;
    const answer = await call("tokens", "POST", login).catch(reword("unauthorized", t("account.wrongLogin")));
    session.set(await answer.json());
    done();
  }
  const note = t(session.player ? "account.logInAsGuest" : "account.logInNote");
  return credentialsForm(t("account.logIn"), note, false, logIn);
}

/** @param {() => void} done */
export function registerForm(done) {
  /** @param {{ name: string, password: string }} login */
  async function register(login) {
    session.set(await (await call("players", "POST", login)).json());
    done();
  }
  const note = t(session.player ? "account.registerAsGuest" : "account.registerNote");
  return credentialsForm(t("account.register"), note, true, register);
}

/** A guest who has games is asked first, as nothing leads back to them. */
export async function mayLeaveGuest() {
  const id = session.player?.guest && session.player.id;
  if (!id || !(await listGames({ player: id, limit: "1" })).games.length) return true;
  return confirm(t("account.leaveGuest"), t("account.leaveGuestText"), t("account.logInAnyway"));
}

/**
 * @param {string} title @param {string} note @param {boolean} fresh
 * @param {(login: { name: string, password: string }) => Promise<void>} submit
 */
function credentialsForm(title, note, fresh, submit) {
  const value = fresh && session.player?.name;
  const el = form(
    "card stack",
    ({ name, password }) => submit({ name: name.trim(), password }),
    h("h2", {}, title),
    h("p.muted", {}, note),
    field(
      t("account.name"),
      h("input", { name: "name", required: true, maxlength: 32, autocomplete: "username", value }),
    ),
    passwordField(t(fresh ? "account.freshPassword" : "account.password"), "password", fresh),
    h("button.primary", {}, title),
  );
  el.setAttribute("aria-label", title);
  return el;
}
