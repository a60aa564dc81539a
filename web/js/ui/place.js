// What each step of the browser's history remembers, so that Back and a reload return to the same place.

import { tabStorage } from "../net/storage.js";

const KEPT_STEPS = 50;

/** @typedef {{ y: number, row?: string, top: number }} Scroll */

const steps = () => tabStorage.get("places", /** @type {Record<string, Record<string, unknown>>} */ ({}));

/** Gives the current step of the history a name, if it has none yet. */
function stepId() {
  if (!history.state?.step) history.replaceState({ step: `${Date.now()}-${Math.random()}` }, "");
  return String(history.state.step);
}

/** The memory of the current step. It stays with that step after the viewer has moved on. */
export function currentPlace() {
  const id = stepId();
  return {
    /** @template T @param {string} name @param {T} otherwise @returns {T} */
    get: (name, otherwise) => /** @type {T} */ (steps()[id]?.[name]) ?? otherwise,
    /** @param {string} name @param {unknown} value */
    set(name, value) {
      const { [id]: own, ...others } = steps();
      const kept = Object.fromEntries(Object.entries(others).slice(-KEPT_STEPS));
      tabStorage.set("places", { ...kept, [id]: { ...own, [name]: value } });
    },
  };
}

/**
 * Scrolls to where this step was left, and keeps note of that until `signal` aborts. A list may have grown
 * meanwhile, so the place is held by a row (`data-row`) where there is one.
 * @param {AbortSignal} signal
 */
export function keepScroll(signal) {
  const [id, place] = [stepId(), currentPlace()];
  const rows = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-row]")]);
  const { y, row, top } = place.get("scroll", /** @type {Scroll} */ ({ y: 0, top: 0 }));
  const anchor = rows().find((el) => el.dataset.row === row);
  scrollTo(0, anchor ? scrollY + anchor.getBoundingClientRect().top - top : y);

  let timer = 0;
  function save() {
    if (history.state?.step !== id || signal.aborted) return;
    const first = scrollY > 0 ? rows().find((el) => el.getBoundingClientRect().bottom > 0) : undefined;
    place.set("scroll", { y: scrollY, row: first?.dataset.row, top: first?.getBoundingClientRect().top });
  }
  const saveSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(save, 100);
  };
  addEventListener("scroll", saveSoon, { signal });
  addEventListener("click", save, { signal, capture: true });
  addEventListener("pagehide", save, { signal });
}
