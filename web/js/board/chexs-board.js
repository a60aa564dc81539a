// The Chexs board that is played on. What may be played comes from the server.

import { list } from "../i18n/format.js";
import { t } from "../i18n/translate.js";
import { drawing, h, onChange, s, update } from "../ui/dom.js";
import { PlayerError } from "../ui/errors.js";
import { announce } from "../ui/notify.js";
import { chexsGrid, drawArmies, drawPlanned, drawRecent, target, tint } from "./chexs-drawing.js";
import { openLegend } from "./chexs-legend.js";
import { armiesOf, CORNERS, parts, pawnMove, pieceAt, radiusOf, reaches } from "./chexs-position.js";
import { confirmCostly, pickPromotion } from "./chexs-questions.js";
import { describeCell } from "./chexs-words.js";
import { bounds } from "./shapes.js";
import { Surface } from "./surface.js";

const SLIDE_MS = 160;

/** @type {GameKind["createBoard"]} */
export function createBoard(_rules, scene, listener) {
  let picked = "";
  /** The move whose piece was carried by hand, and so need not slide. */
  let dropped = "";
  let turns = 0;
  let shownPlies = scene().moves.length;
  const [marks, pieces, planned, targets] = [s("g.marks"), s("g.pieces"), s("g.planned"), s("g")];

  const armies = () => armiesOf(scene().position);
  const corner = () => CORNERS[armies().length][(Math.max(scene().seat, 0) + turns) % armies().length];
  const selected = () => (movesFrom(picked).length ? picked : "");
  const shapeOn = (/** @type {string} */ name) => pieces.querySelector(`[data-at="${name}"]`);

  /** @param {string} from @returns {ReturnType<typeof parts>[]} */
  function movesFrom(from) {
    const { input, legal, position, seat } = scene();
    const piece = pieceAt(position, from);
    if (!piece || !input) return [];
    if (input === "move") return legal.map(parts).filter((move) => move.from === from);
    if (armies()[piece.army].owner !== seat) return [];
    return [...surface.cells.keys()]
      .filter((to) => reaches(position, from, to))
      .map((to) => parts(from + to));
  }

  const surface = new Surface("chexs", t("chexs.board"), {
    choose({ name }, aim, doubled) {
      const promotesInPlace = name === selected() && movesFrom(name).some(({ to }) => to === name);
      const repeats =
        name === picked || name === parts(scene().planned?.move ?? scene().moves.at(-1) ?? "").to;
      if (doubled && repeats && !promotesInPlace) return;
      if (attempt(selected(), name, aim)) return;
      const { move = "" } = scene().planned ?? {};
      if (name === parts(move).to) return listener.choose(move, aim);
      listener.cancel();
      select(name === selected() ? "" : name);
      const cells = list([...new Set(movesFrom(name).map(({ to }) => to))]);
      if (selected()) announce(t("chexs.selected", { piece: describeCell(scene(), name), cells }));
    },
    describe({ name }) {
      const text = describeCell(scene(), name);
      return movesFrom(selected()).some(({ to }) => to === name) ? `${text}, ${t("chexs.legal")}` : text;
    },
    hover: (cell) => surface.svg.classList.toggle("over-piece", movesFrom(cell?.name ?? "").length > 0),
    canDrag: ({ name }) => movesFrom(name).length > 0,
    drag({ name }, { x, y }) {
      if (picked !== name) select(name);
      const shape = shapeOn(name);
      shape?.setAttribute("transform", `translate(${x} ${y}) scale(1.2)`);
      if (shape?.nextSibling) pieces.append(shape);
    },
    drop(from, to, aim) {
      shapeOn(from.name)?.setAttribute("transform", `translate(${from.x} ${from.y})`);
      dropped = from.name + (to?.name ?? "");
      if (to && to !== from && !attempt(from.name, to.name, aim)) select("");
    },
    cancel() {
      listener.cancel();
      select("");
    },
  });

  /** @param {string} name */
  function select(name) {
    picked = movesFrom(name).length ? name : "";
    update(surface.el);
  }

  /** Starts on a move, if there is one between these cells. @param {string} from @param {string} to @param {Aim} aim */
  function attempt(from, to, aim) {
    const choices = movesFrom(from).filter((move) => move.to === to);
    if (!choices.length) return false;
    select("");
    const moves = choices.map(({ move }) => move);
    const army = pieceAt(scene().position, from)?.army ?? 0;
    commit(choices[0].promotion ? pickPromotion(moves, army) : moves[0], aim);
    return true;
  }

  /** @param {string | Promise<string | null>} choice @param {Aim} aim */
  async function commit(choice, aim) {
    const asked = String(scene().moves);
    const move = await choice;
    if (!move) return;
    const lost = scene().input === "move" ? scene().costly[move] : undefined;
    if (lost && !(await confirmCostly(move, lost))) return;
    // The game may have gone on while a question was open.
    if (asked === String(scene().moves)) listener.choose(move, lost ? "named" : aim, Boolean(lost));
  }

  function drawTargets() {
    const { position, costly, input } = scene();
    const goals = new Map(movesFrom(selected()).map(({ to, move }) => [to, move]));
    return surface.named([...goals.keys()]).map((cell) => {
      const takes =
        pieceAt(position, cell.name) ||
        (input === "move" && pawnMove(position, picked, cell.name) === "capture");
      const loses = input === "move" && costly[String(goals.get(cell.name))];
      return s(
        "g",
        { "data-target": cell.name },
        target(cell, loses ? "costly" : takes ? "capture" : "free"),
      );
    });
  }

  /** Shows the last move being made, if the board has gone forward by just that. */
  function slide() {
    const { from, to } = parts(scene().moves.at(-1) ?? "");
    const still = dropped === from + to || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const stepped = scene().moves.length === shownPlies + 1;
    [dropped, shownPlies] = ["", scene().moves.length];
    surface.reveal(to);
    if (still || !stepped) return;
    const frames = surface.named([from, to]).map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
    shapeOn(to)?.animate(frames, { duration: SLIDE_MS, easing: "ease-out" });
  }

  onChange(surface.el, corner, () => {
    const grid = chexsGrid(radiusOf(scene().position), corner());
    const layers = [grid.board, grid.coordinates, marks, pieces, planned, targets];
    surface.lay(grid.cells, 0, bounds(grid.extent, 0.5), layers);
  });
  drawing(
    marks,
    () => [corner(), scene().recent, selected()],
    () => [
      drawRecent(scene(), surface.cells),
      surface.named([selected()]).map((cell) => tint("selected", cell)),
    ],
  );
  // Only what is drawn counts, so that the server's answer does not cut a slide short.
  const looks = () =>
    armies().map((army) => [Object.entries(army.pieces).sort(), army.owner, army.checked_by, army.contested]);
  drawing(
    pieces,
    () => [corner(), looks()],
    () => drawArmies(scene().position, surface.cells),
  );
  onChange(pieces, () => [scene().moves.length, scene().moves.at(-1)], slide);
  drawing(
    planned,
    () => [corner(), scene().planned],
    () => drawPlanned(scene(), surface.cells),
  );
  drawing(targets, () => [corner(), movesFrom(selected()), scene().moves.length], drawTargets);

  return {
    surface,
    buttons: null,
    legend: h("button.small.quiet", { onclick: openLegend }, t("chexs.signs")),
    hint: () => "",
    enter(text) {
      const { move, from, to, promotion } = parts(text.toLowerCase().replace(/[\sx×=–+#-]/g, ""));
      if (!surface.cells.has(from) || !surface.cells.has(to)) throw new PlayerError(t("move.impossible"));
      // What is not legal goes to the server all the same, which can say why.
      if (promotion || !attempt(from, to, "named")) commit(move, "named");
    },
    turn() {
      turns++;
      update(surface.el);
    },
  };
}
