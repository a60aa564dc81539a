import { distance } from "./shapes.js";

/** How many pixels a press may wander and still be a tap. */
const TAP_SLOP = 6;

/** @param {MouseEvent} event */
const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

/** Tells taps, drags, pans and pinches on a board apart. */
export class Gestures {
  #surface;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {{ start: Point, piece?: Cell, moved: boolean } | undefined} */
  #press;
  #afterLift = () => {};

  /** @param {import("./surface.js").Surface} surface */
  constructor(surface) {
    this.#surface = surface;
    const on = surface.svg.addEventListener.bind(surface.svg);
    on("pointerdown", (event) => this.#down(event));
    on("pointermove", (event) => this.#move(event));
    on("pointerup", (event) => this.#up(event));
    on("pointercancel", (event) => this.#up(event));
    on("pointerleave", () => surface.handlers.hover());
    on("wheel", (event) => this.#wheel(event), { passive: false });
    on("contextmenu", (event) => {
      event.preventDefault();
      if (!this.#press) surface.handlers.cancel();
    });
    // A click must not take the focus: the arrow keys would stop stepping through the game.
    on("mousedown", (event) => event.preventDefault());
    // A dragged piece must not scroll the page, and a tap must not also click the dialog that it opens.
    on("touchstart", (event) => this.#press?.piece && event.preventDefault(), { passive: false });
    on("touchend", (event) => event.cancelable && event.preventDefault());
  }

  /** @param {() => void} act */
  whenLifted(act) {
    if (this.#press) this.#afterLift = act;
    else act();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0) return;
    const { svg, handlers } = this.#surface;
    const start = pointOf(event);
    svg.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, start);
    if (this.#press?.piece) handlers.drop?.(this.#press.piece, undefined, "rough");
    const cell = this.#surface.cellAt(start);
    const alone = this.#pointers.size === 1;
    this.#press = {
      start,
      moved: !alone,
      piece: alone && cell && handlers.canDrag?.(cell) ? cell : undefined,
    };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { camera, handlers } = this.#surface;
    const [now, before, press] = [pointOf(event), this.#pointers.get(event.pointerId), this.#press];
    if (!before || !press) {
      if (event.pointerType === "mouse") handlers.hover(this.#surface.cellAt(now));
      return;
    }
    this.#pointers.set(event.pointerId, now);
    // With nothing to pan or drag, a hasty click counts as long as it stays in its cell.
    const strayed = () => camera.scale > 1 || this.#surface.cellAt(now) !== this.#surface.cellAt(press.start);
    press.moved ||= distance(now, press.start) > TAP_SLOP && (Boolean(press.piece) || strayed());
    if (!press.moved) return;
    const other = [...this.#pointers.values()].find((point) => point !== now);
    if (other) camera.zoom(distance(now, other) / (distance(before, other) || 1), camera.toBoard(other));
    else if (press.piece) handlers.drag?.(press.piece, camera.toBoard(now));
    else camera.pan(now.x - before.x, now.y - before.y);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [surface, press] = [this.#surface, this.#press];
    if (!this.#pointers.delete(event.pointerId) || !press || this.#pointers.size) return;
    this.#press = undefined;
    const cell = event.type === "pointerup" ? surface.cellAt(pointOf(event)) : undefined;
    if (!press.moved && cell) surface.tap(cell, event);
    else if (press.moved && press.piece) surface.handlers.drop?.(press.piece, cell, surface.aimOf(event));
    this.#afterLift();
    this.#afterLift = () => {};
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const { camera } = this.#surface;
    // On a board that is large enough to see, the wheel is left to scroll the page.
    if (!event.ctrlKey && camera.scale === 1 && camera.pixels > 14) return;
    event.preventDefault();
    const steps = Math.max(-60, Math.min(60, event.deltaY * (event.deltaMode ? 20 : 1)));
    camera.zoom(2 ** (-steps / 150), camera.toBoard(pointOf(event)));
  }
}
