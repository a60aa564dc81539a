const CLOSEST_CELLS = 5;

/** Which part of a board its SVG shows. */
export class Camera {
  scale = 1;
  whole = { x: 0, y: 0, width: 1, height: 1 };
  #centre = { x: 0, y: 0 };
  #svg;

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.#svg = svg;
  }

  /** @param {{ x: number, y: number, width: number, height: number }} whole */
  frame(whole) {
    this.whole = whole;
    this.scale = 1;
    this.#apply();
  }

  /** Pixels for each unit of the board. */
  get pixels() {
    return this.#svg.getScreenCTM()?.a ?? 1;
  }

  /** @param {Point} screen @returns {Point} */
  toBoard({ x, y }) {
    return new DOMPoint(x, y).matrixTransform(this.#svg.getScreenCTM()?.inverse());
  }

  /** @param {number} factor @param {Point} fixed The point of the board that stays where it is. */
  zoom(factor, fixed = this.#centre) {
    const most = Math.max(1, Math.min(this.whole.width, this.whole.height) / (2 * CLOSEST_CELLS));
    const scale = Math.min(most, Math.max(1, this.scale * factor));
    const shrink = this.scale / scale;
    this.#centre = {
      x: fixed.x + (this.#centre.x - fixed.x) * shrink,
      y: fixed.y + (this.#centre.y - fixed.y) * shrink,
    };
    this.scale = scale;
    this.#apply();
  }

  /** Moves the board by this many pixels. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const { pixels } = this;
    this.#centre = { x: this.#centre.x - dx / pixels, y: this.#centre.y - dy / pixels };
    this.#apply();
  }

  /** Pans just enough to show a cell, and tells whether that moved the board. @param {Point} cell */
  reveal({ x, y }) {
    const [across, down] = [this.whole.width, this.whole.height].map((side) => side / this.scale / 2 - 2);
    const before = this.#centre;
    this.#centre = { x: clamp(before.x, x, across), y: clamp(before.y, y, down) };
    this.#apply();
    return Math.hypot(this.#centre.x - before.x, this.#centre.y - before.y) > 0.01;
  }

  #apply() {
    const whole = this.whole;
    const [width, height] = [whole.width / this.scale, whole.height / this.scale];
    const x = clamp(this.#centre.x, whole.x + whole.width / 2, (whole.width - width) / 2);
    const y = clamp(this.#centre.y, whole.y + whole.height / 2, (whole.height - height) / 2);
    this.#centre = { x, y };
    this.#svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    this.#svg.classList.toggle("zoomed", this.scale > 1);
  }
}

/** @param {number} value @param {number} middle @param {number} reach */
const clamp = (value, middle, reach) => Math.min(middle + reach, Math.max(middle - reach, value));
