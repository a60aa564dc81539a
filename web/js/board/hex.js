// Hex, as a GameKind.

import { t, tOf } from "../i18n/translate.js";
import { departure } from "./departure.js";
import { asHex, colourOf, replay, stoneOn } from "./hex-position.js";
import { disc, inline, ORIGIN } from "./shapes.js";

export { createBoard } from "./hex-board.js";
export { replay };

export const record = "sgf";

/** @type {GameKind["advance"]} */
export const advance = (rules, _before, moves) => replay(rules, moves);

/** @type {GameKind["allows"]} */
export const allows = ({ position }, move) => !stoneOn(position, move);

/** @type {GameKind["mark"]} */
export const mark = (position, seat) => inline(disc(`stone ${colourOf(position, seat)}`, ORIGIN, 0.85));

/** @type {GameKind["side"]} */
export const side = (position, seat) => tOf("side", colourOf(position, seat));

export const isOut = () => false;

/** @type {GameKind["explain"]} */
export function explain(move, seat, names, frames) {
  const name = names[seat ?? 0];
  const after = move === "swap" && frames()[1];
  const changedSides = after && asHex(after.position).red_seat === 1;
  const plain = {
    move,
    seat,
    label: tOf("label", move) || move,
    text: tOf("move", move, { name }) || t("move.played", { name, move }),
    notes: changedSides
      ? [{ text: t("hex.sidesChanged", { red: names[1], blue: names[0] }), major: true }]
      : [],
  };
  return departure(move, names) ?? plain;
}
