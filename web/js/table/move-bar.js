// The buttons right under the board: stepping through the game, and the moves that a cell alone does not make.

import { t } from "../i18n/translate.js";
import { h } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";

/** @param {TablePage} page */
export function moveBar(page) {
  const { table, playback, input, board } = page;
  const repeats = { "data-repeats": true };
  const staged = () => page.scene.planned?.waitsFor === "confirmation";
  function playLabel() {
    const { planned, position, turn, names, seat } = page.scene;
    const entry = planned && table.kind.explain(planned.move, seat, names, () => [{ position, turn }]);
    return entry && t("move.play", { move: entry.label });
  }
  return h(
    "div.move-bar",
    {},
    h(
      "div.steps",
      {},
      iconButton("first", t("playback.first"), () => playback.go(0), repeats),
      iconButton("previous", t("playback.previous"), () => playback.step(-1), repeats),
      iconButton("next", t("playback.next"), () => playback.step(1), repeats),
      iconButton("last", t("playback.latest"), () => playback.toLatest(), repeats),
    ),
    board.buttons,
    iconButton("close", t("move.cancel"), () => input.cancel(), {
      class: () => !page.scene.planned && "invisible",
    }),
    h(
      "button.primary.play",
      { class: () => !staged() && "invisible", onclick: () => input.confirm() },
      playLabel,
    ),
  );
}

/** Leads from a variation, or from an earlier position of a game that is on, back to the game. @param {TablePage} page */
export const backButton = ({ table, playback }) =>
  h(
    "button.small.back",
    {
      hidden: () => !playback.tried.length && (playback.latest || table.over),
      onclick: () => (playback.tried.length ? playback.go(playback.at) : playback.toLatest()),
    },
    t("playback.back"),
  );
