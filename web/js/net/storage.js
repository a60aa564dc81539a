// What the browser remembers. Servers under different paths of one host are kept apart.

const prefix = `hexhall:${new URL(".", location.href).pathname}:`;

/** Stands in where storage is forbidden or full. @type {Map<string, unknown>} */
const fallback = new Map();

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export function recall(name, otherwise) {
  if (fallback.has(name)) return /** @type {T} */ (fallback.get(name)) ?? otherwise;
  try {
    return JSON.parse(localStorage.getItem(prefix + name) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem(prefix + name, JSON.stringify(value));
  } catch {
    fallback.set(name, value);
  }
}
