// Failures in a player's words.

import { fromNow } from "../i18n/format.js";
import { language, t, tOf } from "../i18n/translate.js";
import { Refusal } from "../net/api.js";

/** An error whose message comes from the catalogue. */
export class PlayerError extends Error {}

/** The codes for which the server's English says more than the catalogue can. */
const DETAILED = ["bad_request", "forbidden", "illegal_move", "rate_limited", "too_large"];

/** @param {unknown} error */
export function messageOf(error) {
  if (error instanceof PlayerError) return error.message;
  if (!(error instanceof Refusal)) {
    console.error(error);
    return t("error.unknown");
  }
  if (error.isBan) return t("banned.title");
  if (error.code === "rate_limited" && error.wait) return t("error.wait", { when: fromNow(error.wait) });
  const general = tOf("error", error.code) || t("error.unknown");
  const detail = DETAILED.includes(error.code) && !/\bply\b|\w:\d/.test(error.message) && error.message;
  if (!detail) return general;
  // A cell's name at the start stays in lower case.
  const sentence = detail.replaceAll("`", "").replace(/^[a-z](?![a-z]?\d)/, (letter) => letter.toUpperCase());
  return language === "en" ? sentence : `${general} (${sentence})`;
}

/** A `catch` handler that has its own words for one refusal. @param {string} code @param {string} text */
export const reword = (code, text) => (/** @type {unknown} */ error) => {
  throw error instanceof Refusal && error.code === code && !error.isBan ? new PlayerError(text) : error;
};
