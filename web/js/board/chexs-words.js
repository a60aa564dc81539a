// What a Chexs position says about its armies, in words.

import { h } from "../ui/dom.js";
import { list } from "../ui/words.js";
import { standing } from "./chexs-drawing.js";
import { COLOURS, figure, inline, PIECES, seatBadge } from "./pieces.js";

/** @param {Api.Position} position */
export const armiesOf = (position) => /** @type {Api.ChexsPosition} */ (position).armies;

/** @param {number[]} armies */
export const armyNames = (armies) =>
  `${list(armies.map((army) => COLOURS[army]))} ${armies.length > 1 ? "armies" : "army"}`;

/** @param {Api.ArmyPosition} army @param {string[]} names */
function trouble({ checked_by = [], contested }, names) {
  if (!checked_by.length) return "";
  return `${contested ? "contested, " : ""}in check from ${list(checked_by.map((seat) => names[seat]))}`;
}

/** @param {Scene} scene @param {string} cell */
export function describeCell({ position, names }, cell) {
  const index = armiesOf(position).findIndex((army) => cell in army.pieces);
  if (index < 0) return `${cell}, empty`;
  const army = armiesOf(position)[index];
  const letter = army.pieces[cell];
  const owner = army.owner == null ? "abandoned" : `owned by ${names[army.owner]}`;
  const state = letter === "K" ? trouble(army, names) : army.contested && "contested";
  return [cell, `${COLOURS[index]} ${PIECES[letter]}`, owner, state].filter(Boolean).join(", ");
}

/** @type {GameKind["side"]} */
export function side(position, seat, names) {
  const armies = armiesOf(position);
  const chips = armies.flatMap((army, index) => {
    if (army.owner !== seat) return [];
    const note = trouble(army, names);
    return h(
      "span.army",
      { class: note && "checked" },
      inline(figure("K", index)),
      COLOURS[index],
      note && `: ${note}`,
    );
  });
  const out = chips.length === 0;
  const gone = armies[seat].owner == null ? `Out: ${COLOURS[seat]} is abandoned` : "Out";
  return { mark: seatBadge(seat), detail: out ? gone : chips, out };
}

/** @type {GameKind["news"]} */
export function news(before, after, names) {
  return armiesOf(after).flatMap((army, index) => {
    const was = armiesOf(before)[index];
    const [name, note] = [armyNames([index]), trouble(army, names)];
    if (army.owner !== was.owner && was.owner != null) {
      const text =
        army.owner == null
          ? `The ${name} is abandoned.`
          : `${names[army.owner]} takes over the ${name} from ${names[was.owner]}.`;
      return { text: army.contested ? `${text} It is contested.` : text, major: true };
    }
    return note && note !== trouble(was, names) ? { text: `The ${name} is ${note}.`, major: false } : [];
  });
}

/** A key to those of the board's signs that are on show. @param {Api.Position} position */
export function legend(position) {
  const armies = armiesOf(position);
  /** @param {string} text @param {string} letter @param {(army: Api.ArmyPosition, index: number) => unknown} test @param {Partial<Api.ArmyPosition>} plain */
  const entry = (text, letter, test, plain) => {
    const index = armies.findIndex(test);
    const sample = () => standing(letter, index, { ...armies[index], ...plain }, armies.length > 2);
    return index >= 0 && h("span.key", {}, inline(sample()), text);
  };
  return [
    entry("Taken over", "P", ({ owner }, index) => owner != null && owner !== index, { contested: false }),
    entry("In check, and from whom", "K", (army) => army.checked_by?.length, { contested: false }),
    entry("Contested", "P", (army) => army.contested, {}),
    entry("Abandoned", "P", (army) => army.owner == null && Object.keys(army.pieces).length, {}),
  ];
}
