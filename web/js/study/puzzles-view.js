// One puzzle after another. The server judges each move, and answers for the rival.

import { loadKind } from "../board/kinds.js";
import { dotted, sentences } from "../i18n/format.js";
import { t } from "../i18n/study.js";
import { api } from "../net/api.js";
import { session } from "../net/session.js";
import { controls } from "../table/controls.js";
import { h, setTitle, update } from "../ui/dom.js";
import { ensureName } from "../ui/name.js";
import { showError } from "../ui/notify.js";
import { go, href, refresh, replace } from "../ui/route.js";
import { KINDS } from "../ui/words.js";
import { routeTo } from "./link.js";
import { Positions } from "./positions.js";
import { studyTabs } from "./tabs.js";

/** The next puzzle is one of this many that suit best, so that one who has no rating is not always shown the same. */
const CHOICE = { rated: 3, unrated: 30 };

/** @param {string} current */
const kindLinks = (current) =>
  h(
    "nav.segments",
    { "aria-label": t("common.game") },
    Object.entries(KINDS).map(([kind, name]) =>
      h("a", { href: href({ puzzles: kind }), "aria-current": kind === current && "page" }, name),
    ),
  );

/** @type {SlowView} */
export async function view(route, signal) {
  setTitle(t("studyPage.puzzles"));
  const kind = route.get("puzzles") === "chexs" ? "chexs" : "hex";
  /** @type {Schemas["PuzzleList"]} */
  const { puzzles, ratings } = await api(
    `puzzles?kind=${kind}&limit=${session.player ? CHOICE.rated : CHOICE.unrated}`,
  );
  const id = route.get("id");
  /** @type {Schemas["Puzzle"] | undefined} */
  const puzzle = id
    ? await api(`puzzles/${encodeURIComponent(id)}`)
    : puzzles[Math.floor(Math.random() * puzzles.length)];
  if (!puzzle)
    return h("div.page.narrow", {}, studyTabs("puzzles"), kindLinks(kind), h("h1", {}, t("puzzle.none")));
  const page = await puzzlePage(puzzle, ratings[puzzle.rules.kind], signal);
  signal.throwIfAborted();
  replace({ puzzles: puzzle.rules.kind, id: puzzle.id });
  return page;
}

/** @param {Schemas["Puzzle"]} puzzle @param {number | undefined} rating @param {AbortSignal} signal */
async function puzzlePage(puzzle, rating, signal) {
  const { rules } = puzzle;
  const positions = new Positions(rules, await loadKind(rules.kind));
  const seat = (await positions.after(puzzle.moves)).turn ?? 0;
  let scene = await positions.scene(puzzle.moves, seat);
  /** @type {string[]} */
  let own = [];
  /** @type {Schemas["AttemptResult"] | undefined} */
  let result;
  let [busy, analysis] = [false, ""];

  /** @param {string} [move] None gives up. */
  async function attempt(move) {
    if (busy || result?.solution) return;
    const [before, moves] = [scene, move ? [...own, move] : own];
    busy = true;
    try {
      if (move) show({ ...(await positions.scene([...scene.moves, move], seat)), input: null });
      /** @type {Schemas["AttemptResult"]} */
      const answer = await api(`puzzles/${puzzle.id}/attempts`, "POST", { moves, give_up: !move });
      const { solution, line } = answer;
      const next = await positions.scene([...puzzle.moves, ...line], seat);
      if (solution)
        analysis = href(await routeTo({ rules, moves: [...puzzle.moves, ...solution], at: puzzle.moves }));
      [own, result, rating] = [moves, answer, answer.rating ?? rating];
      show({ ...next, input: solution ? null : "move" });
    } catch (error) {
      show({ ...before, planned: null });
      showError(error);
    }
    busy = false;
  }

  /** @param {Scene} next */
  function show(next) {
    scene = next;
    update(el);
  }

  const board = positions.kind.createBoard(rules, () => scene, {
    choose(move, aim) {
      if (aim === "rough") show({ ...scene, planned: { move, waitsFor: "confirmation" } });
      else attempt(move);
    },
    cancel: () => show({ ...scene, planned: null }),
  });

  function feedback() {
    if (!result) return "";
    const { solved, correct, solution, reply } = result;
    if (solved) return t("puzzle.solved");
    if (correct) return t("puzzle.goOn", { move: reply ?? "" });
    return sentences(t("puzzle.failed"), t("puzzle.solution", { moves: solution?.join(" ") ?? "" }));
  }
  const change = () =>
    result?.change == null ? "" : ` (${result.change < 0 ? "−" : "+"}${Math.abs(result.change)})`;
  const isOver = () => Boolean(result?.solution);
  const goal = { name: positions.names[seat], count: puzzle.length };
  /** @returns {Promise<void>} */
  const getRated = () => ensureName().then(() => update(el));
  const el = h(
    "div.study",
    { "data-kind": rules.kind },
    h(
      "div.study-board",
      {},
      board.surface.el,
      h(
        "div.study-bar",
        {},
        h(
          "button.primary.play",
          { class: () => !scene.planned && "invisible", onclick: () => attempt(scene.planned?.move) },
          () => t("move.play", { move: scene.planned?.move ?? "" }),
        ),
        controls({ table: { signal }, board }),
      ),
    ),
    h(
      "div.study-side",
      {},
      h(
        "section.puzzle.card",
        { "aria-label": t("studyPage.puzzles") },
        h("h1", {}, positions.kind.mark(scene.position, seat), t("table.toMove", goal)),
        h("p", {}, t(rules.kind === "hex" ? "puzzle.hex" : "puzzle.chexs", goal)),
        h("p.feedback", { role: "status", class: () => result?.solved && "solved" }, feedback),
        h(
          "div.row",
          {},
          h(
            "button",
            { class: () => isOver() && "primary", onclick: () => go({ puzzles: rules.kind }) },
            t("puzzle.next"),
          ),
          h("button", { hidden: isOver, onclick: () => attempt() }, t("puzzle.giveUp")),
          h("button", { hidden: () => !isOver(), onclick: refresh }, t("lesson.again")),
          h("a.button", { hidden: () => !isOver(), href: () => analysis }, t("study.analyse")),
          puzzle.game &&
            h("a.button", { hidden: () => !isOver(), href: href({ game: puzzle.game }) }, t("puzzle.source")),
        ),
        h("p.muted", {}, () =>
          dotted(
            t("puzzle.rating", { rating: String(puzzle.rating) }),
            rating != null && t("puzzle.own", { rating: rating + change() }),
          ),
        ),
        h(
          "button.small.quiet",
          { hidden: () => Boolean(session.player), onclick: getRated },
          t("puzzle.getRated"),
        ),
      ),
      kindLinks(rules.kind),
      studyTabs("puzzles"),
    ),
  );
  return el;
}
