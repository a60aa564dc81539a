// An editor for a starting position: stones or pieces anywhere, and any side to move.

import { chexsGrid, drawArmies } from "../board/chexs-drawing.js";
import { armiesOf, pieceAt, radiusOf } from "../board/chexs-position.js";
import { hexGrid, stone } from "../board/hex-drawing.js";
import { asHex, colourOf, optionsOf, stoneOn } from "../board/hex-position.js";
import { bounds } from "../board/shapes.js";
import { Surface } from "../board/surface.js";
import { dotted } from "../i18n/format.js";
import { labels, t, tOf } from "../i18n/study.js";
import { api } from "../net/api.js";
import { drawing, h, s, update } from "../ui/dom.js";
import { field, form, select, valuesOf } from "../ui/form.js";
import { go } from "../ui/route.js";
import { COLOURS } from "../ui/words.js";
import { routeTo } from "./link.js";

/**
 * @typedef {object} Editor
 * @property {string[]} colours
 * @property {string} turn
 * @property {ReturnType<typeof hexGrid> | ReturnType<typeof chexsGrid>} grid
 * @property {(cell: string, colour: string, piece: Api.Piece) => void} toggle Puts that there, or takes it away if it is.
 * @property {() => void} clear
 * @property {(cell: string) => string} describe
 * @property {(surface: Surface) => Child} draw
 * @property {(turn: string) => import("./tree.js").Study} study
 */

/** @param {Api.Rules} rules @param {Scene} scene @returns {Editor} */
function hexEditor(rules, scene) {
  const { size } = optionsOf(rules);
  const position = structuredClone(asHex(scene.position));
  const colours = /** @type {const} */ (["red", "blue"]);
  return {
    colours: [...colours],
    turn: colourOf(position, scene.turn ?? 0),
    grid: hexGrid(size, 0),
    toggle(cell, colour) {
      const old = stoneOn(position, cell);
      if (old) position[old] = position[old].filter((other) => other !== cell);
      if (old !== colour) position[colour === "red" ? "red" : "blue"].push(cell);
    },
    clear: () => Object.assign(position, { red: [], blue: [] }),
    describe: (cell) => tOf("colour", stoneOn(position, cell) ?? ""),
    draw: (surface) =>
      colours.map((colour) => surface.named(position[colour]).map((cell) => stone(colour, cell))),
    study(turn) {
      // The stones go down in turn, and a side that has none left passes.
      const rounds = Math.max(position.red.length, position.blue.length);
      const moves = Array.from(
        { length: 2 * rounds },
        (_, ply) => position[colours[ply % 2]][ply >> 1] ?? "pass",
      );
      if (moves.at(-1) === "pass") moves.pop();
      if (colours[moves.length % 2] !== turn) moves.push("pass");
      return { rules: { kind: "hex", size, swap: "none", pass: true }, moves, preset: moves.length };
    },
  };
}

/** @param {Scene} scene @returns {Editor} */
function chexsEditor(scene) {
  const armies = armiesOf(scene.position).map(({ owner, pieces, unmoved }, army) => ({
    owner: owner ?? army,
    pieces: { ...pieces },
    unmoved: unmoved ?? [],
  }));
  const position = { armies };
  return {
    colours: COLOURS.slice(0, armies.length),
    turn: COLOURS[scene.turn ?? 0],
    grid: chexsGrid(radiusOf(position)),
    toggle(cell, colour, piece) {
      const [old, army] = [pieceAt(position, cell), COLOURS.indexOf(colour)];
      const { pieces } = armies[army];
      if (old) delete armies[old.army].pieces[cell];
      if (old?.army === army && old.letter === piece) return;
      // An army has one king, so placing it moves it.
      for (const other in pieces) if (piece === "K" && pieces[other] === "K") delete pieces[other];
      pieces[cell] = piece;
    },
    clear() {
      for (const army of armies) army.pieces = {};
    },
    describe(cell) {
      const found = pieceAt(position, cell);
      return found ? dotted(tOf("colour", COLOURS[found.army]), tOf("piece", found.letter)) : "";
    },
    draw: (surface) => drawArmies(position, surface.cells),
    study(turn) {
      const placed = armies.map(({ owner, pieces, unmoved }) => ({
        owner: Object.values(pieces).includes("K") ? owner : null,
        pieces,
        unmoved: unmoved.filter((cell) => pieces[cell] === "P"),
      }));
      return { rules: { kind: "chexs", setup: { turn: COLOURS.indexOf(turn), armies: placed } } };
    },
  };
}

/** @param {Api.Rules} rules @param {Scene} scene Where it starts from. @param {() => void} close */
export function setUpPage(rules, scene, close) {
  const editor = rules.kind === "hex" ? hexEditor(rules, scene) : chexsEditor(scene);
  let edits = 0;
  /** @param {() => void} change */
  function edit(change) {
    change();
    edits++;
    update(surface.el);
  }
  const surface = new Surface(rules.kind, t("study.setUp"), {
    choose({ name }) {
      const { colour, piece } = valuesOf(tools);
      edit(() => editor.toggle(name, colour, /** @type {Api.Piece} */ (piece)));
    },
    describe: ({ name }) => `${name}, ${editor.describe(name) || t("board.empty")}`,
    cancel() {},
    hover() {},
  });
  const { grid } = editor;
  const layer = s(rules.kind === "hex" ? "g.stones" : "g.pieces");
  surface.lay(grid.cells, "tilt" in grid ? grid.tilt : 0, bounds(grid.extent, 0.7), [
    grid.board,
    grid.coordinates,
    layer,
  ]);
  drawing(
    layer,
    () => edits,
    () => editor.draw(surface),
  );

  /** @param {Record<string, string>} values */
  async function finish({ turn }) {
    const study = editor.study(turn);
    await api("analysis", "POST", { rules: study.rules, moves: study.moves });
    go(await routeTo(study));
    close();
  }
  const colours = labels("colour", editor.colours);
  const tools = form(
    "card stack",
    finish,
    h("h1", {}, t("study.setUp")),
    h("p.muted", {}, t("study.setUpHint")),
    h(
      "div.pair",
      {},
      field(t("study.colour"), select("colour", colours)),
      rules.kind === "chexs" && field(t("study.piece"), select("piece", labels("piece", [..."KQRBNP"]))),
    ),
    field(t("study.turn"), select("turn", colours, editor.turn)),
    h(
      "div.row",
      {},
      h("button.primary", {}, t("study.analyse")),
      h("button", { type: "button", onclick: () => edit(editor.clear) }, t("study.clear")),
      h("button", { type: "button", onclick: close }, t("common.cancel")),
    ),
  );
  return h("div.study", {}, h("div.study-board", {}, surface.el), h("div.study-side", {}, tools));
}
