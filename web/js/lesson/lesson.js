// A few positions to solve on a live board. The server is the referee, as in a game.

import { sentences } from "../i18n/format.js";
import { t, tOf } from "../i18n/translate.js";
import { api } from "../net/api.js";
import { each, h, update } from "../ui/dom.js";
import { messageOf } from "../ui/errors.js";
import { currentPlace } from "../ui/place.js";

/** @typedef {import("./steps.js").Step} Step */

/** @param {Step} step @param {string[]} moves @returns {Promise<Api.Analysis>} */
const analyse = ({ rules }, moves) => api("analysis", "POST", { rules, moves });

/** @param {GameKind} kind @param {Step[]} steps */
export async function lesson(kind, steps) {
  const place = currentPlace();
  const names = [1, 2, 3].map((number) => t("seat.numbered", { number }));
  let index = Math.min(place.get("step", 0), steps.length - 1);
  /** The step whose position has come. @type {{ step: Step, scene: Scene } | undefined} */
  let shown;
  let [solved, feedback] = [false, ""];

  /** @param {string[]} moves @param {Api.Analysis} analysis @param {Api.Analysis} [before] @returns {Scene} */
  function sceneOf(moves, analysis, before) {
    const last = moves.at(-1);
    const recent = last
      ? [kind.explain(last, before?.turn ?? undefined, names, () => [before, analysis])]
      : [];
    return { ...analysis, moves, recent, names, seat: 0, planned: null, input: before ? null : "move" };
  }

  /** @param {number} next */
  async function open(next) {
    index = next;
    place.set("step", index);
    const step = steps[index];
    [solved, feedback] = [false, ""];
    try {
      const scene = sceneOf(step.moves, await analyse(step, step.moves));
      if (step === steps[index]) shown = { step, scene };
    } catch (error) {
      [shown, feedback] = [undefined, messageOf(error)];
    }
  }

  /** @param {string} move */
  async function play(move) {
    const before = shown;
    if (!before) return;
    const { step, scene } = before;
    const moves = [...step.moves, move];
    try {
      const after = step.answer.test(move) && (await analyse(step, moves));
      if (shown !== before) return;
      if (after) shown = { step, scene: sceneOf(moves, after, scene) };
      [solved, feedback] = [
        Boolean(after),
        after ? tOf("lesson", `${step.name}.done`) : t("lesson.wrong", { move }),
      ];
    } catch (error) {
      feedback = messageOf(error);
    }
    update(el);
  }

  /** @param {() => { step: Step, scene: Scene }} current */
  function board(current) {
    const listener = { choose: play, cancel() {} };
    const { surface, buttons } = kind.createBoard(current().step.rules, () => current().scene, listener);
    return h("div.lesson-board", {}, surface.el, h("div.row", {}, buttons));
  }

  /** @param {number} next @returns {Promise<void>} */
  const show = (next) => open(next).then(() => update(el));
  await open(index);
  const el = h(
    "section.lesson.card",
    { "aria-label": t("lesson.title") },
    h(
      "div.lesson-text",
      { "aria-live": "polite" },
      h("small", {}, () => t("lesson.step", { number: index + 1, count: steps.length })),
      h("h2", {}, () => tOf("lesson", `${steps[index].name}.title`)),
      h("p", {}, () => tOf("lesson", `${steps[index].name}.task`)),
    ),
    each(
      h("div.lesson-boards"),
      () => (shown ? [shown] : []),
      ({ step }) => step,
      board,
    ),
    h("p.feedback", { role: "status", class: () => solved && "solved" }, () =>
      sentences(feedback, solved && index === steps.length - 1 && t("lesson.finished")),
    ),
    h(
      "div.row.spread",
      {},
      h("button", { disabled: () => index === 0, onclick: () => show(index - 1) }, t("lesson.previous")),
      h("button", { onclick: () => show(index) }, t("lesson.again")),
      h(
        "button",
        {
          class: () => solved && "primary",
          disabled: () => index === steps.length - 1,
          onclick: () => show(index + 1),
        },
        t("lesson.next"),
      ),
    ),
  );
  return el;
}
