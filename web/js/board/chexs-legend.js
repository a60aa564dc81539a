import { t, tOf } from "../i18n/translate.js";
import { sheet } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { arrow, captureMark, enPassantMark, pieceWithSigns, promotionMark, target } from "./chexs-drawing.js";
import { inline, ORIGIN } from "./shapes.js";

/** @param {string} letter @param {Partial<Api.ArmyPosition>} army */
const red = (letter, army = {}) => pieceWithSigns(letter, 2, { owner: 2, pieces: {}, ...army }, true);

/** Shows a key to the signs on a Chexs board. */
export function openLegend() {
  const signs = {
    owner: red("P"),
    takenOver: red("P", { owner: 0 }),
    check: red("K", { checked_by: [0] }),
    contested: red("P", { owner: 0, contested: true }),
    abandoned: red("P", { owner: null }),
    recent: arrow({ x: -0.9, y: 0 }, { x: 1.3, y: 0 }, 2),
    capture: [captureMark(ORIGIN), red("N")],
    enPassant: enPassantMark(ORIGIN, 2),
    promotion: [promotionMark(ORIGIN), red("Q")],
    costly: target(ORIGIN, "costly"),
  };
  const rows = Object.entries(signs).map(([name, sign]) => h("li", {}, inline(sign), tOf("sign", name)));
  sheet(t("chexs.signs"), h("ul.legend", {}, rows));
}
