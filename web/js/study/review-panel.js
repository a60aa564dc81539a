// The engine's review of the finished game that an analysis board was opened from.

import { percent, sentences } from "../i18n/format.js";
import { t, tOf } from "../i18n/study.js";
import { api, codeOf } from "../net/api.js";
import { drawing, h } from "../ui/dom.js";
import { messageOf } from "../ui/errors.js";
import { ensureName } from "../ui/name.js";
import { chart } from "./chart.js";
import { moveMark, overlay } from "./overlay.js";
import { playFromHere } from "./play-from-here.js";

/** @typedef {import("./tree.js").MoveNode} MoveNode */

const POLL_MS = 1000;
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const PASSING_FAULTS = ["offline", "unavailable", "rate_limited"];

/** @param {import("./study.js").Study} study @param {Board} board @param {Api.State} game @param {boolean} isWanted Asks for it at once. */
export function reviewPanel(study, { surface }, game, isWanted) {
  const { tree, positions } = study;
  /** @type {Schemas["Review"] | undefined} */
  let review;
  let [fault, asking] = ["", false];

  /** @param {"GET" | "POST"} method */
  async function load(method) {
    if (asking || study.signal.aborted) return;
    asking = true;
    try {
      if (method === "GET" || (await ensureName())) review = await api(`games/${game.id}/review`, method);
      fault = "";
    } catch (error) {
      fault = messageOf(error);
      if (!review || !PASSING_FAULTS.includes(codeOf(error))) review = undefined;
    }
    asking = false;
    study.edited();
    if (review && review.status !== "done") setTimeout(() => load("GET"), POLL_MS);
  }
  if (isWanted) queueMicrotask(() => load("POST"));

  /** The game's node after this many moves. It comes back if it was deleted. @param {number} plies */
  const nodeAt = (plies) =>
    game.moves.slice(0, plies).reduce((node, move) => tree.add(node, move), tree.root);
  /** @param {number} plies */
  function show(plies) {
    study.show(nodeAt(plies));
    study.edited();
  }
  /** @param {MoveNode} node */
  const isPlayed = (node) => tree.movesTo(node).every((move, ply) => move === game.moves[ply]);
  /** @param {MoveNode} node */
  function marked(node) {
    const entry = review?.moves[node.ply - 1];
    return entry?.mark && isPlayed(node) ? entry : undefined;
  }
  const current = () => marked(study.node);

  /** @param {Schemas["ReviewedMove"]} entry */
  const markButton = ({ ply, move, mark }) =>
    mark &&
    h(
      "button.small",
      { class: mark, title: tOf("mark", mark), onclick: () => show(ply + 1) },
      `${ply + 1}. ${move}${SIGNS[mark]}`,
    );

  function drawMarks() {
    if (!review) return null;
    const { moves, proved_from: proved, status } = review;
    const row = (/** @type {string} */ name, /** @type {number} */ seat) => {
      const own = moves.filter((entry) => entry.seat === seat && entry.mark);
      const none = status === "done" && h("span.muted", {}, t("study.noMarks"));
      const badge = positions.kind.mark(game.position, seat);
      return h("div.row", {}, badge, h("bdi", {}, name), own.length ? own.map(markButton) : none);
    };
    return [
      proved !== null &&
        h(
          "button.small.quiet",
          { onclick: () => show(proved + 1) },
          t("study.provedFrom", { number: proved + 1 }),
        ),
      positions.names.map(row),
    ];
  }

  function advice() {
    const entry = current();
    if (!entry?.mark) return "";
    const [seat, before] = [entry.seat ?? 0, review?.moves[entry.ply - 1]?.win ?? review?.start ?? []];
    const values = { move: entry.best ?? "", before: percent(before[seat]), after: percent(entry.win[seat]) };
    return sentences(tOf("mark", entry.mark), t("study.better", values));
  }

  /** @param {(entry: Schemas["ReviewedMove"]) => void} act */
  const withCurrent = (act) => () => {
    const entry = current();
    if (entry) act(entry);
  };
  overlay(surface, current, () => {
    const entry = current();
    return entry?.best && moveMark(surface, entry.best, "better", "✓", entry.seat ?? 0);
  });
  const el = h(
    "section.review.card",
    { "aria-label": t("study.review") },
    h("button.primary", { hidden: () => Boolean(review), onclick: () => load("POST") }, t("study.review")),
    h("p.fault", { role: "alert" }, () => fault),
    h(
      "label.field",
      { hidden: () => !review || review.status === "done" },
      h("span", {}, () => t(review?.status === "queued" ? "study.queued" : "study.reviewing")),
      h("progress", { max: 1, value: () => review?.progress ?? 0 }),
    ),
    drawing(
      h("div"),
      () => [review?.progress, review?.status, study.scene.moves],
      () => review && chart(game, review, isPlayed(study.node) ? study.node.ply : -1, show),
    ),
    drawing(h("div.marks-by-seat"), () => [review?.progress, review?.status], drawMarks),
    h("p.advice-text", { role: "status" }, advice),
    h(
      "div.row",
      { hidden: () => !current() },
      h(
        "button.small",
        { onclick: withCurrent(({ ply, line }) => study.addLine(nodeAt(ply), line)) },
        t("study.showBetter"),
      ),
      h(
        "button.small",
        { onclick: withCurrent(({ ply }) => playFromHere(positions, game.moves.slice(0, ply))) },
        t("study.tryAgain"),
      ),
    ),
  );
  /** @param {MoveNode} node */
  function signOf(node) {
    const mark = marked(node)?.mark;
    return mark ? SIGNS[mark] : "";
  }
  return { el, signOf, isShown: () => Boolean(review) };
}
