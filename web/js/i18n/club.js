// The sentences of tournaments, moderation, the inbox and profiles, which a first load does without.

import { addSentences, language } from "./translate.js";

export { labels, language, locale, tOf } from "./translate.js";

/** @type {import("./translate.js").Translate<keyof typeof import("./club/en.js").default>} */
export const t = addSentences((await import(`./club/${language}.js`)).default);
