// The engine's chances and best lines for the position on show.

import { percent } from "../i18n/format.js";
import { t } from "../i18n/study.js";
import { api, codeOf } from "../net/api.js";
import { session } from "../net/session.js";
import { storage } from "../net/storage.js";
import { drawing, h, onChange, update } from "../ui/dom.js";
import { messageOf } from "../ui/errors.js";
import { checkbox } from "../ui/form.js";
import { ensureName } from "../ui/name.js";
import { moveMark, overlay } from "./overlay.js";

const [QUICK_MS, LONG_MS] = [400, 5000];
/** A held key passes through positions faster than this, and asks about none of them. */
const REST_MS = 200;

/** @param {import("./study.js").Study} study @param {Board} board */
export function enginePanel(study, { surface }) {
  /** By the moves that they are for. @type {Map<string, Schemas["Evaluation"]>} */
  const verdicts = new Map();
  let isOn = storage.get("engine", false) && Boolean(session.player);
  let [thinking, timer] = [false, 0];
  let fault = { key: "", text: "" };
  /** The line that is pointed at. @type {string[] | undefined} */
  let previewed;

  const key = () => study.scene.moves.join();
  const verdict = () => (isOn ? verdicts.get(key()) : undefined);

  /** @param {number} millis */
  async function think(millis) {
    if (thinking || !isOn || study.signal.aborted || (millis === QUICK_MS && verdict())) return;
    const asked = key();
    [thinking, fault] = [true, { key: "", text: "" }];
    update(el);
    try {
      verdicts.set(
        asked,
        await api("evaluate", "POST", { rules: study.tree.rules, moves: study.scene.moves, millis }),
      );
    } catch (error) {
      const isOwnGame = codeOf(error) === "forbidden" && /still playing/.test(String(error));
      fault = { key: asked, text: isOwnGame ? t("study.noHelp") : messageOf(error) };
    }
    thinking = false;
    update(el);
    update(surface.el);
    if (asked !== key()) think(QUICK_MS);
  }

  /** @param {Event} event */
  async function toggle(event) {
    const box = /** @type {HTMLInputElement} */ (event.target);
    isOn = box.checked && (await ensureName());
    box.checked = isOn;
    storage.set("engine", isOn);
    study.onchange();
  }

  /** @param {string[] | undefined} line */
  const preview = (line) => () => {
    previewed = line;
    update(surface.el);
  };

  function drawVerdict() {
    const { win = [], best = [] } = verdict() ?? {};
    const { names, position } = study.scene;
    const chance = (/** @type {number} */ share, /** @type {number} */ seat) =>
      h(
        "li",
        {},
        study.positions.kind.mark(position, seat),
        h("bdi", {}, names[seat]),
        h("progress", { max: 1, value: share, "aria-hidden": "true" }),
        h("span", {}, percent(share)),
      );
    const lines = best.map(({ win, line }) =>
      h(
        "button.line",
        {
          onclick: () => study.addLine(study.node, line),
          onpointerenter: preview(line),
          onpointerleave: preview(undefined),
          onfocus: preview(line),
          onblur: preview(undefined),
        },
        h("strong", {}, percent(win)),
        h("span", {}, line.join(" ")),
      ),
    );
    return [h("ul.chances", {}, win.map(chance)), lines];
  }

  function drawOnBoard() {
    const { best = [] } = verdict() ?? {};
    const seat = study.scene.turn ?? 0;
    const line = best.find(({ line }) => line === previewed)?.line;
    if (line) {
      const next = (/** @type {number} */ index) => study.scene.moves.length + index;
      return line.map((move, index) =>
        moveMark(surface, move, index % 2 ? "reply" : "best", index + 1, index % 2 ? next(index) % 2 : seat),
      );
    }
    return best.map(({ move, win }, index) =>
      moveMark(surface, move, index ? "" : "best", Math.round(100 * win), seat),
    );
  }

  overlay(surface, () => [verdict(), previewed], drawOnBoard);
  const status = () => {
    if (!isOn) return "";
    if (thinking) return t("study.thinking");
    return fault.key === key() && fault.text ? fault.text : verdict()?.proven && t("study.proved");
  };
  const el = h(
    "section.engine.card",
    { "aria-label": t("study.engine") },
    h(
      "div.row.apart",
      {},
      checkbox("engine", t("study.engine"), isOn, { onchange: toggle }),
      h(
        "button.small",
        { disabled: () => !isOn || thinking || verdict()?.proven, onclick: () => think(LONG_MS) },
        t("study.deeper"),
      ),
    ),
    h("p.muted", { role: "status", hidden: () => !isOn }, status),
    drawing(h("div.verdict", { hidden: () => !isOn }), () => [key(), verdict()], drawVerdict),
  );
  return onChange(
    el,
    () => [key(), isOn],
    () => {
      clearTimeout(timer);
      timer = setTimeout(() => think(QUICK_MS), REST_MS);
    },
  );
}
