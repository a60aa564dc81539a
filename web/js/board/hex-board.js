// The Hex board that is played on.

import { t, tOf } from "../i18n/translate.js";
import { storage } from "../net/storage.js";
import { drawing, h, onChange, s, update } from "../ui/dom.js";
import { PlayerError } from "../ui/errors.js";
import { preferences } from "../ui/preferences.js";
import { chainLine, hexGrid, stone } from "./hex-drawing.js";
import { asHex, colourOf, mirror, optionsOf, replay, stoneOn } from "./hex-position.js";
import { bounds, disc, label } from "./shapes.js";
import { Surface } from "./surface.js";

/** Rows level, a tall diamond, a wide diamond. */
const ANGLES = [0, 60, -30];

/** An upright phone and a wide screen each keep their own angle. */
const angleSetting = () =>
  matchMedia("(max-width: 600px) and (orientation: portrait)").matches
    ? { name: "hex-angle-upright", usual: 60 }
    : { name: "hex-angle-wide", usual: 0 };

/** Version 0.1 stored one angle for both. */
const angle = () => storage.get(angleSetting().name, storage.get("hex-angle", angleSetting().usual));

/** @type {GameKind["createBoard"]} */
export function createBoard(rules, scene, listener) {
  const { size, swap, pass } = optionsOf(rules);
  let hovered = "";
  let previewing = false;

  const position = () => asHex(scene().position);
  const last = () => scene().moves.at(-1) ?? "";
  const canSwap = () => scene().input === "move" && position().can_swap;
  const canPass = () => pass && scene().input === "move" && last() !== "pass";
  const isFree = (/** @type {string} */ name) => scene().input !== null && !stoneOn(position(), name);
  const ownColour = () => colourOf(position(), scene().input === "move" ? scene().turn : scene().seat);
  /** The board as a swap would leave it, while its button is pointed at. */
  const swapped = () => (previewing && canSwap() ? replay(rules, [...scene().moves, "swap"]) : undefined);

  const surface = new Surface(
    "hex",
    t("hex.board", { size }),
    {
      choose({ name }, aim, doubled) {
        if (doubled && (aim === "precise" || name === scene().planned?.move)) return;
        if (isFree(name)) listener.choose(name, aim);
      },
      describe: ({ name }) =>
        `${name}, ${tOf("colour", stoneOn(position(), name) ?? "") || t("board.empty")}`,
      cancel: listener.cancel,
      hover(cell) {
        hovered = cell?.name ?? "";
        update(ghost);
      },
    },
    {
      "data-input": () => scene().input,
      "data-shading": () => preferences.get("shading"),
      "data-dots": () => preferences.get("dots"),
    },
  );

  function drawStones() {
    const { red, blue } = position();
    const chain = surface.named(scene().result?.path ?? []);
    return [
      surface.named(red).map((cell) => stone("red", cell)),
      surface.named(blue).map((cell) => stone("blue", cell)),
      chain.length > 0 && chainLine(chain),
      surface.named(last() === "swap" ? [...red, ...blue] : [last()]).map((cell) => [
        disc("last", cell, 0.22),
        // On a large board a dot alone cannot be found.
        size > 19 && disc("locator far", cell, size / 24),
      ]),
    ];
  }

  function drawPlanned() {
    const { move = "", waitsFor } = scene().planned ?? {};
    return surface
      .named([move])
      .map((cell) => [
        stone(ownColour(), cell),
        disc(waitsFor === "turn" ? "halo" : "locator", cell, waitsFor === "turn" ? 0.95 : 1.35),
      ]);
  }

  function drawGhost() {
    const after = swapped();
    if (after) {
      return [
        surface.named(after.blue).map((cell) => stone("blue preview", cell)),
        surface.named([...after.red, ...after.blue]).map((cell) => disc("halo", cell, 0.95)),
      ];
    }
    const cells = isFree(hovered) ? surface.named([hovered]) : [];
    return cells.map((cell) => [stone(ownColour(), cell), label("hint", cell, cell.name)]);
  }

  const stones = s("g.stones", { class: () => swapped()?.blue.length && "faded" });
  const [planned, ghost] = [s("g.planned", { "data-waits": () => scene().planned?.waitsFor }), s("g.ghost")];
  onChange(surface.el, angle, () => {
    const grid = hexGrid(size, angle());
    const layers = [grid.board, grid.coordinates, stones, planned, ghost];
    surface.lay(grid.cells, grid.tilt, bounds(grid.extent, 0.7), layers);
  });
  drawing(stones, () => [angle(), position(), last(), scene().result?.path], drawStones);
  drawing(planned, () => [angle(), scene().planned, ownColour()], drawPlanned);
  drawing(ghost, () => [angle(), swapped(), isFree(hovered) && hovered, ownColour()], drawGhost);
  onChange(surface.el, last, () => surface.reveal(last() === "swap" ? (position().blue[0] ?? "") : last()));

  /** @param {boolean} on */
  const preview = (on) => () => {
    previewing = on;
    update(surface.el);
  };
  const swapButton = h(
    "button.primary.swap",
    {
      class: () => !canSwap() && "invisible",
      onclick: () => listener.choose("swap", "named"),
      onpointerenter: preview(true),
      onpointerleave: preview(false),
      onfocus: preview(true),
      onblur: preview(false),
    },
    t("hex.swap"),
  );
  const passButton = h(
    "button",
    { disabled: () => !canPass(), onclick: () => listener.choose("pass", "named") },
    t("hex.pass"),
  );

  return {
    surface,
    buttons: [swap !== "none" && swapButton, pass && passButton],
    legend: null,
    hint() {
      if (!canSwap()) return "";
      const [cell] = position().red;
      return swap === "sides"
        ? t("hex.swapSides", { cell })
        : t("hex.swapPieces", { cell, mirror: mirror(cell) });
    },
    enter(text) {
      const typed = text.trim().toLowerCase();
      const move = ["swap", "pass"].find((word) => tOf("label", word) === typed) ?? typed;
      if (stoneOn(position(), move)) throw new PlayerError(t("hex.taken", { cell: move }));
      const known =
        surface.cells.has(move) || (move === "swap" && canSwap()) || (move === "pass" && canPass());
      if (!known) throw new PlayerError(t("move.impossible"));
      listener.choose(move, "named");
    },
    turn() {
      storage.set(angleSetting().name, ANGLES[(ANGLES.indexOf(angle()) + 1) % ANGLES.length]);
      update(surface.el);
    },
  };
}
