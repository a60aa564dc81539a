// Picks the language, and fills in its catalogue's sentences.

import { preferences } from "../ui/preferences.js";

/** @typedef {keyof typeof import("./en.js").default} Key */
/** @typedef {Record<Key, string | Partial<Record<Intl.LDMLPluralRule, string>>>} Catalogue */
/** @typedef {Record<string, string | number>} Values */

/** Each by its own name. @type {Record<string, string>} */
export const LANGUAGES = { en: "English", fr: "Français", es: "Español", pl: "Polski", zh: "中文" };

/** @param {string} tag */
const languageOf = (tag) => tag.split("-")[0].toLowerCase();

const wanted =
  [preferences.get("language"), ...navigator.languages]
    .map(languageOf)
    .find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";

/** @param {string} code @returns {Promise<[string, Catalogue]>} */
const load = async (code) => [code, (await import(`./${code}.js`)).default];

const [language, catalogue] = await load(wanted).catch(() => load("en"));

export { language };

/** With the browser's region, which decides how dates are written. */
export const locale = navigator.languages.find((tag) => languageOf(tag) === language) ?? language;

const plurals = new Intl.PluralRules(locale);
const numbers = new Intl.NumberFormat(locale);

/** A sentence of the catalogue. `count` chooses among its plural forms. @param {Key} key @param {Values} values */
export function t(key, values = {}) {
  const entry = catalogue[key];
  const text =
    typeof entry === "string" ? entry : (entry[plurals.select(Number(values.count))] ?? entry.other);
  return String(text).replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

/** @template {string} K @typedef {(key: Key | K, values?: Values) => string} Translate */

/** Adds a part of the catalogue that is loaded later, and gives a `t` that knows its keys. @template {string} K @param {Record<K, Catalogue[Key]>} part */
export function addSentences(part) {
  Object.assign(catalogue, part);
  return /** @type {Translate<K>} */ (t);
}

/**
 * The sentence for one of the server's values, such as a reason. One that this version does not know has none.
 * @param {string} group @param {string | number} member @param {Values} [values]
 */
export function tOf(group, member, values) {
  const key = /** @type {Key} */ (`${group}.${member}`);
  return Object.hasOwn(catalogue, key) ? t(key, values) : "";
}

/** The sentences for several such values, as a `select` wants them. @param {string} group @param {(string | number)[]} members */
export const labels = (group, members) =>
  Object.fromEntries(members.map((member) => [member, tOf(group, member)]));
