// The sentences of the analysis board, reviews, puzzles and the swap map, which a first load does without.

import { addSentences, language } from "./translate.js";

export { labels, tOf } from "./translate.js";

/** @type {import("./translate.js").Translate<keyof typeof import("./study/en.js").default>} */
export const t = addSentences((await import(`./study/${language}.js`)).default);
