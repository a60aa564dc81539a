import { byId, h } from "./dom.js";
import { messageOf } from "./errors.js";

/** Tells a screen reader. @param {string} text */
export function announce(text) {
  const log = byId("announcer");
  log.append(h("p", {}, text));
  if (log.children.length > 20) log.firstChild?.remove();
}

/** Tells everyone, for a few seconds. @param {string} text @param {"news" | "fault"} tone */
export function toast(text, tone = "news") {
  const toasts = byId("toasts");
  const el = h(`p.toast.${tone}`, {}, text);
  toasts.append(el);
  if (toasts.children.length > 3) toasts.firstChild?.remove();
  setTimeout(() => el.remove(), 2500 + 60 * text.length);
}

/** @param {unknown} error */
export const showError = (error) => toast(messageOf(error), "fault");
