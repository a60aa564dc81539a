// Conditional moves in a correspondence game. A line is entered by playing it out on the board.

import { t } from "../i18n/translate.js";
import { each, h } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";

/** @param {string[]} line */
const lineText = (line) =>
  line
    .flatMap((move, index) =>
      index % 2 ? [] : t("plan.pair", { theirs: move, yours: line[index + 1] ?? "…" }),
    )
    .join("; ");

/** Whether a new line leaves an old one nothing to say, or answers the same move otherwise. @param {string[]} line @param {string[]} old */
function supersedes(line, old) {
  const parting = old.findIndex((move, index) => move !== line[index]);
  return parting < 0 || parting % 2 === 1;
}

/** @param {TablePage} page */
export function plansPanel({ table, playback, input }) {
  const applies = () => table.playing && table.remaining.length === 2;
  const mayPlan = () => applies() && table.state.turn !== table.seat;
  /** @param {string[][]} lines */
  const send = (lines) => table.ask({ type: "plan", ply: table.state.moves.length, lines });
  /** @param {boolean} planning */
  function setPlanning(planning) {
    table.planning = planning;
    input.cancel();
    playback.toLatest();
  }
  const isWhole = () =>
    playback.at === table.state.moves.length && playback.tried.length % 2 === 0 && !playback.latest;
  async function save() {
    const line = playback.tried;
    if (await send([...table.plan.filter((old) => !supersedes(line, old)), line])) setPlanning(false);
  }
  /** @param {() => string[]} line */
  const row = (line) =>
    h(
      "li",
      {},
      h("span", {}, lineText(line())),
      iconButton("close", t("seat.remove", { name: lineText(line()) }), () =>
        send(table.plan.filter((other) => other !== line())),
      ),
    );

  return h(
    "section.plans.card",
    { hidden: () => !applies(), "aria-label": t("plan.title") },
    h(
      "div.row.spread",
      {},
      h("button.small", { disabled: () => !mayPlan(), onclick: () => setPlanning(!table.planning) }, () =>
        t(table.planning ? "common.cancel" : "plan.title"),
      ),
      h(
        "button.small.primary",
        { disabled: () => !table.planning || !isWhole(), onclick: save },
        t("plan.save"),
      ),
    ),
    h("p", { hidden: () => !table.planning }, () => lineText(playback.tried)),
    each(h("ul"), () => table.plan, String, row),
  );
}
