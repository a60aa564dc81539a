// Lists, dates and lengths of time, in the viewer's language.

import { language, locale } from "./translate.js";

const UNITS = /** @type {const} */ ([
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
]);

const lists = new Intl.ListFormat(locale);

/** @param {string[]} items */
export const list = (items) => lists.format(items);

/** @param {Words[]} parts Whole sentences. */
export const sentences = (...parts) => parts.filter(Boolean).join(language === "zh" ? "" : " ");

/** @param {Words[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {string} time @param {string} [timeZone] */
export const day = (time, timeZone) =>
  new Date(time).toLocaleDateString(locale, { dateStyle: "medium", timeZone });

/** @param {string} time */
export const moment = (time) => new Date(time).toLocaleString(locale);

/** Without seconds. @param {string} time */
export const shortMoment = (time) =>
  new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} share From 0 to 1. */
export const percent = (share) => share.toLocaleString(locale, { style: "percent" });

/** @param {number} number @param {string} unit @param {"long" | "short" | "narrow"} unitDisplay */
export const amount = (number, unit, unitDisplay) =>
  number.toLocaleString(locale, { style: "unit", unit, unitDisplay });

/** In the largest unit that gives a whole number. @param {number} seconds */
export function exactDuration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? UNITS[3];
  return amount(seconds / size, unit, size >= 3600 ? "long" : "short");
}

/** The largest unit of which there are two. @param {number} seconds */
const unitFor = (seconds) => UNITS.find(([, size]) => seconds >= 2 * size) ?? UNITS[3];

/** Rounded down. @param {number} seconds */
export function roughDuration(seconds) {
  const [unit, size] = unitFor(seconds);
  return amount(Math.floor(seconds / size), unit, "long");
}

/** Such as "in 20 seconds". @param {number} seconds */
export function fromNow(seconds) {
  const [unit, size] = unitFor(seconds);
  return new Intl.RelativeTimeFormat(locale).format(Math.ceil(seconds / size), unit);
}

/** As a game clock shows it. @param {number} ms */
export function clockText(ms) {
  if (ms < 10000) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(ms / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 24) {
    return `${amount(Math.floor(hours / 24), "day", "narrow")} ${amount(hours % 24, "hour", "narrow")}`;
  }
  const two = (/** @type {number} */ number) => String(number % 60).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}
