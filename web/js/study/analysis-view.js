// The analysis board. Its URL holds all that is on it, so a reload or Back loses nothing.

import { loadKind } from "../board/kinds.js";
import { t } from "../i18n/study.js";
import { api, Refusal } from "../net/api.js";
import { controls } from "../table/controls.js";
import { openingsPanel } from "../table/openings.js";
import { h, onChange, setTitle, update } from "../ui/dom.js";
import { PlayerError } from "../ui/errors.js";
import { iconButton } from "../ui/icons.js";
import { announce } from "../ui/notify.js";
import { preferences } from "../ui/preferences.js";
import { href, replace } from "../ui/route.js";
import { names, verdict } from "../ui/words.js";
import { enginePanel } from "./engine-panel.js";
import { newBoard, openFile, share } from "./files.js";
import { decode, routeTo } from "./link.js";
import { playFromHere } from "./play-from-here.js";
import { reviewPanel } from "./review-panel.js";
import { setUpPage } from "./set-up.js";
import { Study } from "./study.js";
import { studyTabs } from "./tabs.js";
import { Tree } from "./tree.js";
import { treePanel } from "./tree-panel.js";

/** Browsers limit how often the URL may change, and a held key would pass that limit. */
const URL_DELAY_MS = 200;

/** What the route holds, or else its game, or else an empty board. @param {URLSearchParams} route @param {Api.State} [game] @returns {Promise<import("./link.js").Shared>} */
async function contents(route, game) {
  const packed = route.get("analysis");
  if (packed) return decode(packed);
  if (!game) return { rules: { kind: "hex", size: 11, pass: true } };
  const { rules, moves, info, comments, variations } = game;
  const at = moves.slice(0, Number(route.get("ply") ?? moves.length));
  return { rules, moves, info, comments, variations, names: names(game), at };
}

/** @param {import("./link.js").Shared} shared @param {AbortSignal} signal */
async function open(shared, signal) {
  try {
    return await Study.open(new Tree(shared), await loadKind(shared.rules.kind), shared.at ?? [], signal);
  } catch (error) {
    throw error instanceof Refusal ? error : new PlayerError(t("study.badLink"));
  }
}

/** @type {SlowView} */
export async function view(route, signal) {
  const from = route.get("from");
  /** @type {Api.State | undefined} */
  const game = from ? await api(`games/${encodeURIComponent(from)}`) : undefined;
  const study = await open(await contents(route, game), signal);
  const { tree, positions } = study;
  setTitle(t("studyPage.analysis"));

  const board = positions.kind.createBoard(tree.rules, () => study.scene, {
    choose: (move) => study.try(move),
    cancel() {},
  });
  const isOver = game?.status === "finished" || game?.status === "aborted";
  const review = game && isOver ? reviewPanel(study, board, game, route.has("review")) : undefined;
  const table = { state: { rules: tree.rules }, reviewable: true, signal };
  const page = { table, playback: study, board, scene: study.scene };

  function setUp() {
    const editor = setUpPage(tree.rules, study.scene, () => editor.replaceWith(el));
    el.replaceWith(editor);
  }
  const status = () => {
    const { turn, result, names } = study.scene;
    return turn === null ? verdict(result, names) : t("table.toMove", { name: names[turn] });
  };
  const repeats = { "data-repeats": true };
  const el = h(
    "div.study",
    { "data-kind": tree.rules.kind },
    h(
      "div.study-board",
      {},
      board.surface.el,
      h(
        "div.study-bar",
        {},
        h(
          "div.row",
          {},
          iconButton("first", t("playback.first"), () => study.go(0), repeats),
          iconButton("previous", t("playback.previous"), () => study.step(-1), repeats),
          iconButton("next", t("playback.next"), () => study.step(1), repeats),
          iconButton("last", t("playback.latest"), () => study.toLatest(), repeats),
          board.buttons,
        ),
        controls(page),
      ),
    ),
    h(
      "div.study-side",
      {},
      studyTabs("analysis"),
      h(
        "div.row.apart",
        {},
        h("h1", {}, status),
        game && h("a", { href: href({ game: game.code }) }, t("playback.back")),
      ),
      review?.el,
      enginePanel(study, board),
      treePanel(study, review?.signOf ?? (() => "")),
      h(
        "div.row",
        {},
        h(
          "button.small.primary",
          {
            disabled: () => study.scene.turn === null,
            onclick: () => playFromHere(positions, study.scene.moves),
          },
          t("study.play"),
        ),
        h("button.small", { onclick: () => share(study) }, t("study.share")),
        h("button.small", { onclick: setUp }, t("study.setUp")),
        h("button.small", { onclick: openFile }, t("study.open")),
        h("button.small", { onclick: () => newBoard(tree.rules) }, t("study.new")),
      ),
      openingsPanel(page),
    ),
  );
  onChange(
    el,
    () => study.scene.moves,
    () => el.isConnected && announce(study.scene.recent[0]?.text ?? t("playback.start")),
  );

  let saving = 0;
  async function save() {
    const here = location.hash;
    const packed = await routeTo({ ...tree.toStudy(), at: study.scene.moves });
    if (signal.aborted || location.hash !== here) return;
    replace({ ...packed, ...(game && { from: game.code }), ...(review?.isShown() && { review: "" }) });
  }
  study.onchange = () => {
    page.scene = study.scene;
    update(el);
    clearTimeout(saving);
    saving = setTimeout(save, URL_DELAY_MS);
  };
  preferences.addEventListener("change", study.onchange, { signal });
  return el;
}
