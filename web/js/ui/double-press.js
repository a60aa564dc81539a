// The second half of a double click or tap does nothing, whatever has come to lie under it by then.
// Controls that are meant to be pressed again and again say so with `data-repeats`.

const DOUBLE_MS = 500;
/** How far apart the two presses may land, in pixels. */
const REACH = { mouse: 8, finger: 24 };
const REPEATS = "[data-repeats], input, textarea, select, label";

let last = { at: Number.NEGATIVE_INFINITY, x: 0, y: 0, repeats: false };
let doubled = false;

/** Whether the press under way is the second of two. */
export const isDoublePress = () => doubled;

/** @param {Event} event */
const repeats = ({ target }) => target instanceof Element && target.closest(REPEATS) !== null;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

export function guardDoublePresses() {
  let blocked = false;
  let start = { x: 0, y: 0 };
  /** @param {PointerEvent} event @param {Point} point */
  const isNear = (event, { x, y }) =>
    Math.hypot(event.clientX - x, event.clientY - y) <=
    REACH[event.pointerType === "mouse" ? "mouse" : "finger"];
  /** @template {keyof WindowEventMap} K @param {K} type @param {(event: WindowEventMap[K]) => unknown} listener */
  const first = (type, listener) => addEventListener(type, listener, true);

  first("pointerdown", (event) => {
    start = { x: event.clientX, y: event.clientY };
    doubled = event.timeStamp - last.at < DOUBLE_MS && isNear(event, last);
    blocked = doubled && !(last.repeats && repeats(event));
    if (blocked) event.stopPropagation();
  });
  first("pointerup", (event) => {
    if (blocked || !isNear(event, start)) return;
    last = { at: event.timeStamp, ...start, repeats: repeats(event) };
  });
  // A click from the keyboard has no `detail`.
  first("click", (event) => blocked && event.detail > 0 && swallow(event));
  first("keydown", (event) => event.repeat && event.key === "Enter" && !repeats(event) && swallow(event));
}
