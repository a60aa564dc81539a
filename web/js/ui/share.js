// Getting things out of the browser: the clipboard and downloads.

import { call } from "../net/api.js";
import { h } from "./dom.js";
import { complain, toast } from "./notify.js";

/** Copies what an input holds. @param {HTMLInputElement} input */
export async function copy(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Plain http has no `navigator.clipboard`, but the older way still works there.
    if (!document.execCommand("copy")) return toast("The link is selected: copy it from there.");
  }
  toast("Link copied");
}

/** Saves a route's answer. A plain link could not carry the token. @param {string} path @param {string} filename */
export async function download(path, filename) {
  try {
    const url = URL.createObjectURL(await (await call(path)).blob());
    h("a", { href: url, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(url), 60000);
  } catch (error) {
    complain(error);
  }
}
