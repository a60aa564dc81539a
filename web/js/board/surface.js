import { h, s } from "../ui/dom.js";
import { announce } from "../ui/notify.js";
import { Camera } from "./camera.js";
import { distance, hexagon } from "./shapes.js";

/** How many pixels a press may wander and still be a tap. */
const TAP_SLOP = 6;
/** Cells with a side of fewer pixels are too small for a finger, so a tap zooms in. */
const FINGER_SIDE = 9;

/** @type {Record<string, ["x" | "y", number]>} */
const ARROWS = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowUp: ["y", -1], ArrowDown: ["y", 1] };

/**
 * @typedef {object} Handlers
 * @property {(cell: Cell) => void} choose A tap, Enter or Space.
 * @property {(cell: Cell) => string} describe For screen readers.
 * @property {(cell?: Cell) => void} [hover]
 * @property {(cell: Cell) => boolean} [canDrag]
 * @property {(from: Cell, to: Point) => void} [drag]
 * @property {(from: Cell, to?: Cell) => void} [drop]
 * @property {() => void} [cancel]
 */

/** A board's SVG. It turns mouse, touch and keys into cells, and zooms and pans. */
export class Surface {
  svg;
  el;
  camera;
  /** @type {Map<string, Cell>} */
  cells = new Map();
  #handlers;
  #tilt = 0;
  #ring = s("polygon.cursor");
  #cursor = "";
  /** The line that repeated arrows keep to, as cells zigzag about it. */
  #lane = { axis: "", at: 0 };
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {{ start: Point, piece?: Cell, moved: boolean } | undefined} */
  #press;

  /** @param {string} name @param {Handlers} handlers */
  constructor(name, handlers) {
    this.#handlers = handlers;
    this.svg = s("svg.board", {
      tabindex: 0,
      role: "application",
      "aria-label": `${name}. Arrow keys move between cells, and Enter chooses one.`,
    });
    this.el = h("div.surface", {}, this.svg);
    this.camera = new Camera(this.svg);
    const on = this.svg.addEventListener.bind(this.svg);
    on("pointerdown", (event) => this.#down(event));
    on("pointermove", (event) => this.#move(event));
    on("pointerup", (event) => this.#up(event));
    on("pointercancel", (event) => this.#up(event));
    on("pointerleave", () => handlers.hover?.());
    on("keydown", (event) => this.#key(event));
    on("wheel", (event) => this.#wheel(event), { passive: false });
    // A click must not take the focus: the arrow keys would stop stepping through the game.
    on("mousedown", (event) => event.preventDefault());
    // A dragged piece must not scroll the page, and a tap must not also click the dialog that it opens.
    on("touchstart", (event) => this.#press?.piece && event.preventDefault(), { passive: false });
    on("touchend", (event) => event.cancelable && event.preventDefault());
  }

  /**
   * @param {Cell[]} cells @param {number} tilt @param {Parameters<Camera["frame"]>[0]} box @param {Element[]} layers
   */
  lay(cells, tilt, box, layers) {
    this.cells = new Map(cells.map((cell) => [cell.name, cell]));
    this.#tilt = tilt;
    this.#lane.axis = "";
    this.svg.replaceChildren(...layers, this.#ring);
    this.camera.frame(box);
    this.#point(this.cells.get(this.#cursor) ?? cells[cells.length >> 1]);
  }

  /** @param {Cell} cell */
  #point(cell) {
    this.#cursor = cell.name;
    this.#ring.setAttribute("points", hexagon(cell, this.#tilt, 0.92));
  }

  /** @param {Point} screen */
  #cellAt(screen) {
    const point = this.camera.toBoard(screen);
    const near = [...this.cells.values()].filter((cell) => distance(cell, point) < 1);
    return near.sort((a, b) => distance(a, point) - distance(b, point)).at(0);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    const start = { x: event.clientX, y: event.clientY };
    this.svg.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, start);
    if (this.#press?.piece) this.#handlers.drop?.(this.#press.piece);
    const cell = this.#cellAt(start);
    const alone = this.#pointers.size === 1;
    this.#press = {
      start,
      moved: !alone,
      piece: alone && cell && this.#handlers.canDrag?.(cell) ? cell : undefined,
    };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const now = { x: event.clientX, y: event.clientY };
    const before = this.#pointers.get(event.pointerId);
    const press = this.#press;
    if (!before || !press) {
      if (event.pointerType === "mouse") this.#handlers.hover?.(this.#cellAt(now));
      return;
    }
    this.#pointers.set(event.pointerId, now);
    press.moved ||= distance(now, press.start) > TAP_SLOP && (Boolean(press.piece) || this.#strayed(now));
    if (!press.moved) return;
    const other = [...this.#pointers.values()].find((point) => point !== now);
    if (other) {
      this.camera.zoom(distance(now, other) / (distance(before, other) || 1), this.camera.toBoard(other));
    } else if (press.piece) this.#handlers.drag?.(press.piece, this.camera.toBoard(now));
    else this.camera.pan(now.x - before.x, now.y - before.y);
  }

  /** With nothing to pan, a hasty click counts as long as it stays in its cell. @param {Point} now */
  #strayed(now) {
    return this.camera.scale > 1 || this.#cellAt(now) !== this.#cellAt(this.#press?.start ?? now);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (!this.#pointers.delete(event.pointerId) || !press || this.#pointers.size) return;
    this.#press = undefined;
    const lifted = event.type === "pointerup";
    const cell = lifted ? this.#cellAt({ x: event.clientX, y: event.clientY }) : undefined;
    if (press.moved) {
      if (press.piece) this.#handlers.drop?.(press.piece, cell);
    } else if (cell && event.pointerType === "touch" && this.camera.pixels < FINGER_SIDE) {
      this.camera.zoom((2 * FINGER_SIDE) / this.camera.pixels, cell);
    } else if (cell) {
      this.#point(cell);
      this.#handlers.choose(cell);
    }
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    // On a board that is large enough to see, the wheel is left to scroll the page.
    if (!event.ctrlKey && this.camera.scale === 1 && this.camera.pixels > 14) return;
    event.preventDefault();
    const steps = Math.max(-60, Math.min(60, event.deltaY * (event.deltaMode ? 20 : 1)));
    this.camera.zoom(2 ** (-steps / 150), this.camera.toBoard({ x: event.clientX, y: event.clientY }));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const cell = this.cells.get(this.#cursor);
    if (!cell || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) this.#step(cell, ...ARROWS[event.key]);
    else if (event.key === "Enter" || event.key === " ") this.#handlers.choose(cell);
    else if (event.key === "Escape") {
      this.#handlers.cancel?.();
      this.svg.blur();
    } else return;
    event.preventDefault();
  }

  /** @param {Cell} from @param {"x" | "y"} axis @param {number} sign */
  #step(from, axis, sign) {
    const across = axis === "x" ? "y" : "x";
    if (this.#lane.axis !== axis) this.#lane = { axis, at: from[across] };
    // The nudge settles a tie the same way each time, so that opposite arrows undo each other.
    const off = (/** @type {Cell} */ cell) => Math.abs(cell[across] - this.#lane.at - 0.01);
    const [to = from] = [...this.cells.values()]
      .filter((cell) => distance(cell, from) < 1.8 && (cell[axis] - from[axis]) * sign > 0.5)
      .sort((a, b) => off(a) - off(b));
    this.#point(to);
    this.camera.reveal(to);
    announce(this.#handlers.describe(to));
  }
}
