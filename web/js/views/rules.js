// How to play: a lesson, and then the rules that it leaves out.

import { armiesOf } from "../board/chexs-position.js";
import { loadKind } from "../board/kinds.js";
import { chexsPicture } from "../board/pictures.js";
import { t, tOf } from "../i18n/translate.js";
import { lesson } from "../lesson/lesson.js";
import { LESSONS } from "../lesson/steps.js";
import { api } from "../net/api.js";
import { h, setTitle } from "../ui/dom.js";
import { kindTabs } from "../ui/tabs.js";
import { KINDS } from "../ui/words.js";

const NOTES = {
  hex: ["cells", "corners", "swapSides", "pass"],
  chexs: ["check", "mate", "rescue", "costly", "enPassant", "waitingPawn", "skip", "draws"],
};

/** @type {SlowView} */
export async function view(route) {
  const kind = route.get("rules") === "hex" ? "hex" : "chexs";
  const [steps, figures] = await Promise.all([
    loadKind(kind).then((loaded) => lesson(loaded, LESSONS[kind])),
    kind === "chexs" && armyFigures(),
  ]);
  const title = t("rules.title", { game: KINDS[kind] });
  setTitle(title);
  return h(
    "div.page.rules",
    {},
    h("header.row.apart", {}, h("h1", {}, title), kindTabs("rules", kind)),
    h("p.lead", {}, tOf("rulesLead", kind)),
    steps,
    figures,
    h(
      "section",
      {},
      h("h2", {}, t("rules.goodToKnow")),
      h(
        "ul.prose",
        {},
        NOTES[kind].map((note) => h("li", {}, tOf("rule", note))),
      ),
      kind === "chexs" && h("p.muted", {}, t("rules.ruling")),
    ),
  );
}

async function armyFigures() {
  /** @type {Api.Analysis | undefined} */
  const start = await api("analysis", "POST", { rules: { kind: "chexs", players: 3 } }).catch(
    () => undefined,
  );
  /** @param {string} name @param {number} radius @param {Api.ArmyPosition[]} armies */
  const figure = (name, radius, armies) =>
    h(
      "figure.card",
      {},
      chexsPicture("", radius, armies),
      h(
        "figcaption",
        {},
        h("h3", {}, tOf("figure", `${name}.title`)),
        h("p", {}, tOf("figure", `${name}.text`)),
      ),
    );
  /** @param {string} name @param {Partial<Api.ArmyPosition>} red @param {Api.ArmyPosition["pieces"]} black */
  const fate = (name, red, black = {}) =>
    figure(name, 2, [
      { owner: 0, pieces: { c1: "R" } },
      { owner: 1, pieces: black },
      { owner: 2, pieces: { c4: "K", b4: "P", d4: "N" }, ...red },
    ]);
  return h(
    "section",
    {},
    h("h2", {}, t("rules.armies")),
    h(
      "div.diagrams",
      {},
      start && figure("start", 5, armiesOf(start.position)),
      fate("handover", { owner: 0 }),
      fate("contested", { owner: 0, checked_by: [1], contested: true }, { a2: "R" }),
      fate("abandoned", { owner: null, pieces: { b4: "P", d4: "N" } }),
    ),
  );
}
