// What a player is asked before a Chexs move.

import { list } from "../i18n/format.js";
import { t, tOf } from "../i18n/translate.js";
import { confirm, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { colourName } from "../ui/words.js";
import { parts } from "./chexs-position.js";
import { figure } from "./pieces.js";
import { inline } from "./shapes.js";

/** @param {string[]} moves @param {number} army @returns {Promise<string | null>} */
export function pickPromotion(moves, army) {
  const choices = moves.map(parts).sort((a, b) => "QRBN".indexOf(a.promotion) - "QRBN".indexOf(b.promotion));
  return dialog(t("promotion.title"), (/** @type {(move: string) => void} */ answer) => [
    h("p.muted", {}, t("promotion.text")),
    h(
      "div.promotions",
      {},
      choices.map(({ move, promotion }) =>
        h(
          "button",
          { onclick: () => answer(move) },
          inline(figure(promotion, army)),
          tOf("piece", promotion),
        ),
      ),
    ),
  ]);
}

/** @param {string} move @param {number[]} armies */
export function confirmCostly(move, armies) {
  const { from, to } = parts(move);
  const values = { move: `${from}–${to}`, count: armies.length, colours: list(armies.map(colourName)) };
  return confirm(t("costly.title"), t("costly.text", values), t("costly.play"));
}
