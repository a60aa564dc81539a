import { t } from "../i18n/translate.js";
import { h } from "./dom.js";

/**
 * A modal question. Escape, or a click beside it, answers null.
 * @template T
 * @param {string} title @param {(answer: (value: T | null) => void) => Child} body
 * @returns {Promise<T | null>}
 */
export function dialog(title, body) {
  return new Promise((resolve) => {
    /** @param {T | null} value */
    const answer = (value) => {
      removeEventListener("hashchange", cancel);
      el.close();
      el.remove();
      resolve(value);
    };
    const cancel = () => answer(null);
    const el = h(
      "dialog",
      { "aria-label": title, onclose: cancel },
      h("div.stack", {}, h("h2", {}, title), body(answer)),
    );
    // Both ends of the click must be beside it. So the tap that opened it does not close it, and the one that
    // closes it does not reach what lies behind.
    let pressedBeside = false;
    el.addEventListener("pointerdown", (event) => {
      pressedBeside = event.target === el;
    });
    el.addEventListener("click", (event) => pressedBeside && event.target === el && cancel());
    addEventListener("hashchange", cancel);
    document.body.append(el);
    el.showModal();
  });
}

/** @param {string} title @param {string} text @param {string} verb @returns {Promise<boolean | null>} */
export function confirm(title, text, verb) {
  return dialog(title, (/** @type {(value: boolean) => void} */ answer) => [
    h("p", {}, text),
    h(
      "div.row.end",
      {},
      h("button", { autofocus: true, onclick: () => answer(false) }, t("common.cancel")),
      h("button.danger", { onclick: () => answer(true) }, verb),
    ),
  ]);
}

/** A dialog that asks nothing. @param {string} title @param {Child[]} children */
export const sheet = (title, ...children) =>
  dialog(title, (close) => [children, h("button", { onclick: () => close(null) }, t("common.close"))]);
