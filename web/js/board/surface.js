import { t } from "../i18n/translate.js";
import { h, s } from "../ui/dom.js";
import { isDoublePress } from "../ui/double-press.js";
import { Camera } from "./camera.js";
import { Cursor } from "./cursor.js";
import { Gestures } from "./gestures.js";
import { distance, hexagon, ROOT3 } from "./shapes.js";

/** A tap on a cell that is fewer pixels across may well land on its neighbour. */
const FINGER_PX = 44;
/** On cells smaller still, a tap also zooms in, until they are this wide. */
const [TINY_PX, ZOOMED_PX] = [11, 32];
/** For this long after the board has moved by itself, a finger may still be aiming at what was there. */
const SETTLE_MS = 500;

/**
 * @typedef {object} Handlers
 * @property {(cell: Cell, aim: Aim, doubled: boolean) => void} choose A tap, Enter or Space. `doubled` marks the
 *   second half of a double press.
 * @property {(cell: Cell) => string} describe For screen readers.
 * @property {() => void} cancel Escape, or a right click.
 * @property {(cell?: Cell) => void} hover
 * @property {(cell: Cell) => boolean} [canDrag]
 * @property {(from: Cell, to: Point) => void} [drag]
 * @property {(from: Cell, to: Cell | undefined, aim: Aim) => void} [drop]
 */

/** A board's SVG. It turns mouse, touch and keys into cells. */
export class Surface {
  svg;
  el;
  camera;
  /** @type {Map<string, Cell>} */
  cells = new Map();
  tilt = 0;
  handlers;
  #cursor;
  #gestures;
  #highlight = s("g.highlights");
  #movedAt = Number.NEGATIVE_INFINITY;

  /** @param {"hex" | "chexs"} kind @param {string} name @param {Handlers} handlers @param {Attributes} attributes */
  constructor(kind, name, handlers, attributes = {}) {
    this.handlers = handlers;
    this.svg = s(`svg.board.${kind}`, {
      tabindex: 0,
      role: "application",
      "aria-label": t("board.label", { name }),
      "data-repeats": true,
      ...attributes,
    });
    this.el = h("div.surface", {}, this.svg);
    this.camera = new Camera(this.svg);
    this.#cursor = new Cursor(this);
    this.#gestures = new Gestures(this);
  }

  /** @param {Cell[]} cells @param {number} tilt @param {Parameters<Camera["frame"]>[0]} box @param {Element[]} layers */
  lay(cells, tilt, box, layers) {
    this.cells = new Map(cells.map((cell) => [cell.name, cell]));
    this.tilt = tilt;
    this.highlight([]);
    this.svg.replaceChildren(...layers, this.#highlight, this.#cursor.el);
    this.camera.frame(box);
    this.#cursor.reset();
  }

  /** Those of the names that are cells here. @param {string[]} names */
  named(names) {
    return names.flatMap((name) => this.cells.get(name) ?? []);
  }

  /** @param {Point} screen */
  cellAt(screen) {
    const point = this.camera.toBoard(screen);
    const near = [...this.cells.values()].filter((cell) => distance(cell, point) < 1);
    return near.sort((a, b) => distance(a, point) - distance(b, point)).at(0);
  }

  /** @param {PointerEvent} event @returns {Aim} */
  aimOf({ pointerType, timeStamp }) {
    const unsure = this.#cellWidth < FINGER_PX || timeStamp - this.#movedAt < SETTLE_MS;
    return pointerType === "touch" && unsure ? "rough" : "precise";
  }

  /** @param {Cell} cell @param {PointerEvent} event */
  tap(cell, event) {
    const aim = this.aimOf(event);
    if (aim === "rough" && this.#cellWidth < TINY_PX) {
      this.camera.zoom(ZOOMED_PX / this.#cellWidth, cell);
    }
    this.#cursor.moveTo(cell);
    this.handlers.choose(cell, aim, isDoublePress());
  }

  /** Says that what lay under the viewer's finger has just changed. */
  unsettle() {
    this.#movedAt = performance.now();
  }

  /** Pans a zoomed board to a cell, once no finger is on it. @param {string} name */
  reveal(name) {
    this.#gestures.whenLifted(() => {
      const cell = this.cells.get(name);
      if (cell && this.camera.reveal(cell)) this.unsettle();
    });
  }

  /** Lights cells up. @param {string[]} names */
  highlight(names) {
    const light = (/** @type {Cell} */ cell) =>
      s("polygon.highlight", { points: hexagon(cell, this.tilt), "data-at": cell.name });
    this.#highlight.replaceChildren(...this.named(names).map(light));
  }

  get #cellWidth() {
    return ROOT3 * this.camera.pixels;
  }
}
