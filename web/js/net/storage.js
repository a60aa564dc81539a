// What the browser remembers. Servers under different paths of one host are kept apart.

const prefix = `hexhall:${new URL(".", location.href).pathname}:`;

/** @param {() => Storage} area Throws where storage is forbidden. */
function jsonStorage(area) {
  /** Stands in where storage is forbidden or full. @type {Map<string, unknown>} */
  const fallback = new Map();
  return {
    /** @template T @param {string} name @param {T} otherwise @returns {T} */
    get(name, otherwise) {
      if (fallback.has(name)) return /** @type {T} */ (fallback.get(name)) ?? otherwise;
      try {
        return JSON.parse(area().getItem(prefix + name) ?? "null") ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    /** @param {string} name @param {unknown} value */
    set(name, value) {
      try {
        area().setItem(prefix + name, JSON.stringify(value));
        fallback.delete(name);
      } catch {
        fallback.set(name, value);
      }
    },
  };
}

/** Shared by all tabs, and kept for good. */
export const storage = jsonStorage(() => localStorage);

/** Kept until this tab closes. */
export const tabStorage = jsonStorage(() => sessionStorage);
