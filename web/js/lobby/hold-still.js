/** A pointer that has rested this long is not about to press. */
const REST_MS = 2000;

/**
 * Puts off changes that would move a list's rows while a pointer is aiming at them.
 * @param {HTMLElement} area @param {() => void} rearrange @param {AbortSignal} signal
 * @returns {() => void} Asks for `rearrange`, now or as soon as may be.
 */
export function holdStill(area, rearrange, signal) {
  let [held, wanted, timer] = [false, false, 0];
  function release() {
    held = false;
    if (wanted && !signal.aborted) rearrange();
    wanted = false;
  }
  /** @param {PointerEvent} event */
  function hold({ target }) {
    clearTimeout(timer);
    if (!(target instanceof Node && area.contains(target))) return release();
    held = true;
    timer = setTimeout(release, REST_MS);
  }
  addEventListener("pointermove", hold, { signal });
  addEventListener(
    "pointerdown",
    (event) => area.contains(/** @type {Node} */ (event.target)) && hold(event),
    { signal },
  );
  return () => {
    wanted = true;
    if (!held) release();
  };
}
