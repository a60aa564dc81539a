// Hex, as a GameKind.

import { recall, remember } from "../net/storage.js";
import { fill, h, redraw, s } from "../ui/dom.js";
import { chainLine, hexGrid, mirror, stone } from "./hex-drawing.js";
import { bounds, disc, label } from "./shapes.js";
import { Surface } from "./surface.js";

/** Rows level, a tall diamond, a wide diamond. */
const ANGLES = [0, 60, -30];

export const record = "sgf";

const hex = (/** @type {Api.Position} */ position) => /** @type {Api.HexPosition} */ (position);
const options = (/** @type {Api.Rules} */ rules) => ({
  size: 11,
  swap: "pieces",
  pass: false,
  ...(rules.kind === "hex" && rules),
});

/** @param {Api.Position} position @param {number | null} seat */
export const colourOf = (position, seat) => (seat === hex(position).red_seat ? "red" : "blue");

/** @param {Api.Rules} rules @param {string[]} moves @returns {Api.HexPosition} */
export function replay(rules, moves) {
  const { swap } = options(rules);
  /** @type {Api.HexPosition} */
  const position = { red: [], blue: [], red_seat: 0, can_swap: false };
  for (const [ply, move] of moves.entries()) {
    if (move === "swap" && swap === "sides") position.red_seat = 1;
    else if (move === "swap") position.blue = position.red.splice(0).map(mirror);
    else if (/^[a-z]+\d+$/.test(move)) position[colourOf(position, ply % 2)].push(move);
  }
  position.can_swap = swap !== "none" && moves.length === 1 && position.red.length === 1;
  return position;
}

/** @type {GameKind["advance"]} */
export const advance = (rules, _before, moves) => replay(rules, moves);

/** @type {GameKind["side"]} */
export function side(position, seat) {
  const colour = colourOf(position, seat);
  return {
    mark: s(
      "svg.mark",
      { viewBox: "-1 -1 2 2", "aria-hidden": "true" },
      disc(`stone ${colour}`, { x: 0, y: 0 }, 0.85),
    ),
    detail: colour === "red" ? "Red" : "Blue",
    out: false,
  };
}

/** @type {GameKind["news"]} */
export function news(before, after, names) {
  const { red_seat } = hex(after);
  if (hex(before).red_seat === red_seat) return [];
  return [{ text: `${names[red_seat]} is now Red, and ${names[1 - red_seat]} is Blue.`, major: true }];
}

/** @type {GameKind["createBoard"]} */
export function createBoard(rules, play) {
  const { size, swap, pass } = options(rules);
  /** @type {Scene} */
  let scene;
  let angle = recall("hex-angle", matchMedia("(max-width: 600px)").matches ? 60 : 0);
  const [stones, ghost, extras] = [s("g.stones"), s("g.ghost"), h("div.extras")];

  /** @param {string} name */
  const stoneOn = (name) =>
    /** @type {const} */ (["red", "blue"]).find((colour) => hex(scene.position)[colour].includes(name));
  const canSwap = () => scene.playable && hex(scene.position).can_swap;

  const surface = new Surface(`Hex board, ${size} by ${size}`, {
    choose({ name }) {
      if (!stoneOn(name) && scene.playable) play(name);
    },
    describe: ({ name }) => `${name}, ${stoneOn(name) ?? "empty"}`,
    hover(cell) {
      const free = cell && scene.playable && !stoneOn(cell.name);
      fill(
        ghost,
        free && [stone(colourOf(scene.position, scene.turn), cell), label("hint", cell, cell.name)],
      );
    },
  });
  surface.svg.classList.add("hex");

  function lay() {
    const grid = hexGrid(size, angle);
    const layers = [grid.board, grid.coordinates, stones, ghost];
    surface.lay(grid.cells, grid.tilt, bounds(grid.extent, 0.7), layers);
  }

  /** @param {string[]} names */
  const cells = (names) => names.flatMap((name) => surface.cells.get(name) ?? []);

  function draw() {
    const { red, blue } = hex(scene.position);
    const last = scene.moves.at(-1);
    const chain = cells(scene.result?.path ?? []);
    surface.svg.classList.toggle("playable", scene.playable);
    redraw(stones, [angle, red, blue, last, chain.length], () => {
      preview(false);
      return [
        cells(red).map((cell) => stone("red", cell)),
        cells(blue).map((cell) => stone("blue", cell)),
        chain.length > 0 && chainLine(chain),
        cells(last === "swap" ? [...red, ...blue] : [last ?? ""]).map((cell) => [
          disc("last", cell, 0.22),
          // On a large board a dot alone cannot be found.
          size > 19 && disc("beacon far", cell, size / 24),
        ]),
      ];
    });
    const canPass = pass && scene.playable && last !== "pass";
    redraw(extras, [canSwap() && red, canPass], () => [
      canSwap() && swapButton(red[0]),
      canPass && h("button", { onclick: () => play("pass") }, "Pass"),
    ]);
  }

  /** Shows the board as a swap would leave it. @param {boolean} on */
  function preview(on) {
    const after = on && canSwap() ? replay(rules, [...scene.moves, "swap"]) : undefined;
    stones.classList.toggle("faded", Boolean(after?.blue.length));
    fill(
      ghost,
      after && cells(after.blue).map((cell) => stone("blue preview", cell)),
      after && cells([...after.red, ...after.blue]).map((cell) => disc("halo", cell, 0.95)),
    );
  }

  /** @param {string} first */
  function swapButton(first) {
    const [show, hide] = [() => preview(true), () => preview(false)];
    const effect =
      swap === "sides"
        ? `Take over Red, with the stone on ${first}.`
        : `Red's ${first} becomes your blue stone on ${mirror(first)}.`;
    return [
      h(
        "button.primary",
        {
          onclick: () => play("swap"),
          onpointerenter: show,
          onpointerleave: hide,
          onfocus: show,
          onblur: hide,
        },
        "Swap",
      ),
      h("span.muted", { onpointerenter: show, onpointerleave: hide }, effect),
    ];
  }

  lay();
  return {
    el: surface.el,
    extras,
    show(next) {
      scene = next;
      draw();
    },
    enter: (text) => play(text.trim().toLowerCase()),
    focus: () => surface.svg.focus(),
    zoom: (factor) => surface.camera.zoom(factor),
    turn() {
      angle = ANGLES[(ANGLES.indexOf(angle) + 1) % ANGLES.length];
      remember("hex-angle", angle);
      lay();
      draw();
    },
  };
}
