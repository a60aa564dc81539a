// Getting things out of the browser: the clipboard and downloads.

import { t } from "../i18n/translate.js";
import { call } from "../net/api.js";
import { h } from "./dom.js";
import { field } from "./form.js";
import { showError, toast } from "./notify.js";

/** Copies the link that an input holds. @param {HTMLInputElement} input */
export async function copy(input, done = t("invite.copied")) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Plain http has no `navigator.clipboard`, but the older way still works there.
    if (!document.execCommand("copy")) return toast(t("invite.copyByHand"));
  }
  toast(done);
}

/** Text to hand on, with a button that copies it. @param {string} label @param {string} value @param {string} [done] */
export function linkField(label, value, done) {
  const input = h("input", { value, readonly: true });
  return h(
    "div.joined",
    {},
    field(label, input),
    h("button", { onclick: () => copy(input, done) }, t("invite.copy")),
  );
}

/** @param {Blob} blob @param {string} filename */
export function saveFile(blob, filename) {
  const url = URL.createObjectURL(blob);
  h("a", { href: url, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60000);
}

/** Saves a route's answer. A plain link could not carry the token. @param {string} path @param {string} filename */
export const download = (path, filename) =>
  call(path)
    .then(async (answer) => saveFile(await answer.blob(), filename))
    .catch(showError);
