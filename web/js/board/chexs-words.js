// What a Chexs position says about its armies, in words.

import { list } from "../i18n/format.js";
import { t, tOf } from "../i18n/translate.js";
import { h } from "../ui/dom.js";
import { colourName } from "../ui/words.js";
import { armiesOf, isOut, pieceAt } from "./chexs-position.js";
import { figure } from "./pieces.js";
import { inline } from "./shapes.js";

/** @param {Api.ArmyPosition} army @param {string[]} names */
function trouble({ checked_by = [], contested }, names) {
  const checkers = list(checked_by.map((seat) => names[seat]));
  return checkers && t(contested ? "army.contestedCheck" : "army.inCheck", { names: checkers });
}

/** @param {Scene} scene @param {string} cell */
export function describeCell({ position, names }, cell) {
  const piece = pieceAt(position, cell);
  if (!piece) return `${cell}, ${t("board.empty")}`;
  const army = armiesOf(position)[piece.army];
  const what = t("army.piece", { colour: colourName(piece.army), piece: tOf("piece", piece.letter) });
  const owner = army.owner == null ? t("army.abandoned") : t("army.owner", { name: names[army.owner] });
  const state = piece.letter === "K" ? trouble(army, names) : army.contested && t("army.contested");
  return [cell, what, owner, state].filter(Boolean).join(", ");
}

/** @type {GameKind["side"]} */
export function side(position, seat, names) {
  if (isOut(position, seat)) return t("army.none");
  return armiesOf(position).map((army, index) => {
    const note = trouble(army, names);
    const text = note ? `${colourName(index)}: ${note}` : colourName(index);
    return (
      army.owner === seat &&
      h(
        "span.army",
        { class: note && "checked", title: text },
        inline(figure("K", index)),
        h("span", {}, text),
      )
    );
  });
}
