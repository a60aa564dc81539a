import { s } from "../ui/dom.js";
import { announce } from "../ui/notify.js";
import { distance, hexagon } from "./shapes.js";

/** @type {Record<string, ["x" | "y", number]>} */
const ARROWS = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowUp: ["y", -1], ArrowDown: ["y", 1] };

/** The keyboard's place on a board. */
export class Cursor {
  el = s("polygon.cursor");
  #surface;
  #name = "";
  /** The line that repeated arrows keep to, as cells zigzag about it. */
  #lane = { axis: "", at: 0 };

  /** @param {import("./surface.js").Surface} surface */
  constructor(surface) {
    this.#surface = surface;
    surface.svg.addEventListener("keydown", (event) => this.#key(event));
  }

  /** Finds its cell again on a board that has been laid anew, or starts in the middle. */
  reset() {
    const { cells } = this.#surface;
    this.#lane.axis = "";
    this.moveTo(cells.get(this.#name) ?? [...cells.values()][cells.size >> 1]);
  }

  /** @param {Cell} cell */
  moveTo(cell) {
    this.#name = cell.name;
    this.el.setAttribute("points", hexagon(cell, this.#surface.tilt, 0.92));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { cells, handlers, svg } = this.#surface;
    const cell = cells.get(this.#name);
    if (!cell || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) this.#step(cell, ...ARROWS[event.key]);
    else if (event.key === "Enter" || event.key === " ") handlers.choose(cell, "precise", event.repeat);
    else if (event.key === "Escape") {
      handlers.cancel();
      svg.blur();
    } else return;
    event.preventDefault();
  }

  /** @param {Cell} from @param {"x" | "y"} axis @param {number} sign */
  #step(from, axis, sign) {
    const { cells, camera, handlers } = this.#surface;
    const across = axis === "x" ? "y" : "x";
    if (this.#lane.axis !== axis) this.#lane = { axis, at: from[across] };
    // The nudge settles a tie the same way each time, so that opposite arrows undo each other.
    const off = (/** @type {Cell} */ cell) => Math.abs(cell[across] - this.#lane.at - 0.01);
    const [to = from] = [...cells.values()]
      .filter((cell) => distance(cell, from) < 1.8 && (cell[axis] - from[axis]) * sign > 0.5)
      .sort((a, b) => off(a) - off(b));
    this.moveTo(to);
    camera.reveal(to);
    announce(handlers.describe(to));
  }
}
