import { tOf } from "../i18n/translate.js";

/** The entry for `resign:2` or `timeout:2`, if that is what `move` is. @param {string} move @param {string[]} names @returns {Entry | undefined} */
export function departure(move, names) {
  const [, how, number] = /^(resign|timeout):(\d+)$/.exec(move) ?? [];
  if (!how) return undefined;
  const seat = Number(number);
  return { move, seat, label: tOf("label", how), text: tOf("move", how, { name: names[seat] }), notes: [] };
}
