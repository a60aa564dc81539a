import { storage } from "../net/storage.js";

const DEFAULTS = {
  /** Empty for the browser's. */
  language: "",
  /** Empty for the system's. */
  theme: "",
  muted: false,
  /** Whether every move on the board is confirmed, and not only one on small cells. */
  confirm: false,
  premoves: true,
  /** Of a Hex board: `none`, `rings` or `three`. */
  shading: "none",
  dots: true,
};

/** The viewer's settings, shared by all tabs. Fires `change`. */
class Preferences extends EventTarget {
  constructor() {
    super();
    addEventListener("storage", () => this.dispatchEvent(new Event("change")));
  }

  /** @template {keyof typeof DEFAULTS} K @param {K} name */
  get(name) {
    return storage.get(name, DEFAULTS[name]);
  }

  /** @param {keyof typeof DEFAULTS} name @param {string | boolean} value */
  set(name, value) {
    storage.set(name, value);
    this.dispatchEvent(new Event("change"));
  }
}

export const preferences = new Preferences();
