// Chexs, as a GameKind. It knows no rules: what may be played comes from the server.

import { confirm, dialog } from "../ui/dialog.js";
import { fill, h, redraw, s } from "../ui/dom.js";
import { announce } from "../ui/notify.js";
import { list } from "../ui/words.js";
import { chexsGrid, drawArmies, target } from "./chexs-drawing.js";
import { armiesOf, armyNames, describeCell, legend } from "./chexs-words.js";
import { COLOURS, figure, inline, PIECES } from "./pieces.js";
import { bounds, hexagon } from "./shapes.js";
import { Surface } from "./surface.js";

export { news, side } from "./chexs-words.js";

export const record = "pgn";

/** @type {GameKind["colourOf"]} */
export const colourOf = (_position, seat) => COLOURS[seat];

/** The corner of each army, by the number of armies. @type {Record<number, number[]>} */
const CORNERS = { 2: [0, 3], 3: [0, 2, 4], 4: [0, 1, 3, 4], 5: [0, 1, 2, 3, 4], 6: [0, 1, 2, 3, 4, 5] };

const SLIDE_MS = 160;

/** @param {string} move */
function parts(move) {
  const [, from = "", to = "", promotion = ""] = /^([a-r]\d+)([a-r]\d+)([qrbn]?)$/.exec(move) ?? [];
  return { move, from, to, promotion: promotion.toUpperCase() };
}

/** Carries the piece over, and leaves every other consequence to the server. @type {GameKind["advance"]} */
export function advance(_rules, before, moves) {
  const { from, to, promotion } = parts(moves.at(-1) ?? "");
  const after = structuredClone(before);
  for (const { pieces } of armiesOf(after)) {
    const piece = pieces[from];
    delete pieces[from];
    delete pieces[to];
    if (piece) pieces[to] = /** @type {typeof piece} */ (promotion || piece);
  }
  return after;
}

/** @type {GameKind["createBoard"]} */
export function createBoard(_rules, play) {
  /** @type {Scene} */
  let scene;
  let selected = "";
  let dropped = "";
  let turns = 0;
  let corner = -1;
  const [tints, pieces, targets, extras] = [s("g"), s("g.pieces"), s("g"), h("div.extras")];

  /** @param {string} from */
  const movesFrom = (from) =>
    scene.playable ? scene.legal.map(parts).filter((move) => move.from === from) : [];
  /** @param {string} name */
  const pieceOn = (name) => pieces.querySelector(`[data-at="${name}"]`);
  /** @param {string} name */
  const armyOn = (name) => armiesOf(scene.position).findIndex((army) => name in army.pieces);

  const surface = new Surface("Chexs board", {
    choose({ name }) {
      if (attempt(selected, name)) return;
      select(name !== selected && movesFrom(name).length ? name : "");
      const goals = [...new Set(movesFrom(selected).map(({ to }) => to))];
      if (selected) announce(`${describeCell(scene, name)}. It can go to ${list(goals)}.`);
    },
    describe: ({ name }) =>
      describeCell(scene, name) + (movesFrom(selected).some(({ to }) => to === name) ? ", a legal move" : ""),
    hover: (cell) => surface.svg.classList.toggle("playable", movesFrom(cell?.name ?? "").length > 0),
    canDrag: ({ name }) => movesFrom(name).length > 0,
    drag({ name }, { x, y }) {
      select(name);
      const piece = pieceOn(name);
      piece?.setAttribute("transform", `translate(${x} ${y}) scale(1.2)`);
      if (piece?.nextSibling) pieces.append(piece);
    },
    drop(from, to) {
      pieceOn(from.name)?.setAttribute("transform", `translate(${from.x} ${from.y})`);
      dropped = from.name + (to?.name ?? "");
      if (to && to !== from && !attempt(from.name, to.name)) select("");
    },
    cancel: () => select(""),
  });
  surface.svg.classList.add("chexs");

  /** @param {string} name */
  function select(name) {
    selected = name;
    draw();
  }

  /** Starts on a move, if there is one between these cells. @param {string} from @param {string} to */
  function attempt(from, to) {
    const choices = movesFrom(from).filter((move) => move.to === to);
    if (!choices.length) return false;
    select("");
    commit(choices, choices[0].promotion !== "");
    return true;
  }

  /** @param {ReturnType<typeof parts>[]} choices @param {boolean} pick */
  async function commit(choices, pick) {
    const asked = String(scene.moves);
    const move = pick ? await pickPromotion(choices, armyOn(choices[0].from)) : choices[0].move;
    if (!move) return;
    const lost = scene.costly[move];
    if (lost) {
      const text = `After ${move} you lose the ${armyNames(lost)}: a king left in check goes, with all its pieces, to whoever checked it first.`;
      if (!(await confirm("This move is costly", text, "Play it anyway"))) return;
    }
    // The game may have gone on while a question was open.
    if (asked === String(scene.moves)) play(move, Boolean(lost));
  }

  /** Shows a move being made, unless the piece was carried there by hand. @param {ReturnType<typeof parts>} move */
  function slide({ from, to }) {
    const path = [from, to].flatMap((name) => surface.cells.get(name) ?? []);
    const carried = dropped === from + to;
    dropped = "";
    if (carried || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const frames = path.map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
    pieceOn(to)?.animate(frames, { duration: SLIDE_MS, easing: "ease-out" });
  }

  function draw() {
    const { position, moves, seat, costly } = scene;
    const count = armiesOf(position).length;
    const facing = CORNERS[count][(Math.max(seat, 0) + turns) % count];
    if (facing !== corner) {
      corner = facing;
      const grid = chexsGrid(count > 3 ? 8 : 5, corner);
      surface.lay(grid.cells, 0, bounds(grid.extent, 0.5), [
        grid.board,
        grid.coordinates,
        tints,
        pieces,
        targets,
      ]);
    }
    const last = parts(moves.at(-1) ?? "");
    /** @param {string} kind @param {string} name */
    const tint = (kind, name) => {
      const cell = surface.cells.get(name);
      return cell && s(`polygon.tint.${kind}`, { points: hexagon(cell, 0) });
    };
    fill(tints, tint("moved", last.from), tint("moved", last.to), tint("selected", selected));
    // Only what is drawn counts, so that the server's answer does not cut a slide short.
    const looks = armiesOf(position).map((army) => [
      Object.entries(army.pieces).sort(),
      [army.owner, army.checked_by, army.contested],
    ]);
    redraw(pieces, [corner, looks], () => drawArmies({ armies: armiesOf(position) }, surface.cells));
    const goals = new Map(movesFrom(selected).map(({ to, move }) => [to, move]));
    fill(
      targets,
      [...goals].map(([to, move]) => {
        const cell = surface.cells.get(to);
        const kind = costly[move] ? "costly" : armyOn(to) >= 0 ? "capture" : "free";
        return cell && s("g", { "data-target": to }, target(cell, kind));
      }),
    );
    redraw(extras, armiesOf(position), () => legend(position));
  }

  return {
    el: surface.el,
    extras,
    show(next) {
      const stepped = scene && next.moves.length === scene.moves.length + 1;
      scene = next;
      if (!movesFrom(selected).length) selected = "";
      draw();
      if (stepped) slide(parts(next.moves.at(-1) ?? ""));
    },
    enter(text) {
      const typed = parts(text.toLowerCase().replace(/[\sx=-]/g, ""));
      if (scene.playable && scene.legal.includes(typed.move)) commit([typed], false);
      // What is not legal goes to the server all the same, which can say why.
      else if (typed.promotion || !attempt(typed.from, typed.to)) play(typed.move);
    },
    focus: () => surface.svg.focus(),
    zoom: (factor) => surface.camera.zoom(factor),
    turn() {
      turns++;
      draw();
    },
  };
}

/** @param {ReturnType<typeof parts>[]} choices @param {number} army @returns {Promise<string | null>} */
function pickPromotion(choices, army) {
  const order = (/** @type {{ promotion: string }} */ { promotion }) => "QRBN".indexOf(promotion);
  return dialog("Promote the pawn", (/** @type {(move: string) => void} */ answer) => [
    h("p.muted", {}, "It can become a piece that its army has lost."),
    h(
      "div.promotions",
      {},
      choices
        .toSorted((a, b) => order(a) - order(b))
        .map(({ move, promotion }) =>
          h("button", { onclick: () => answer(move) }, inline(figure(promotion, army)), PIECES[promotion]),
        ),
    ),
  ]);
}
