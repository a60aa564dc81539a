// Elements are built here and nowhere else. Strings become text nodes, so nothing is ever parsed as HTML.
//
// A view builds its elements once. A function given as an attribute or a child is a binding: it reads the view's
// state, and `update` runs it again. So controls are never replaced, and keep their focus, scroll and text.

/** @type {WeakMap<Node, (() => void)[]>} */
const bindings = new WeakMap();

/**
 * An HTML element. `spec` is a tag and its classes, as in `a.button.primary`.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K | `${K}.${string}`} spec @param {Attributes} attributes @param {Child[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(spec, attributes = {}, ...children) {
  const el = build("http://www.w3.org/1999/xhtml", spec, attributes, children);
  return /** @type {HTMLElementTagNameMap[K]} */ (el);
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K | `${K}.${string}`} spec @param {Attributes} attributes @param {Child[]} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function s(spec, attributes = {}, ...children) {
  const el = build("http://www.w3.org/2000/svg", spec, attributes, children);
  return /** @type {SVGElementTagNameMap[K]} */ (el);
}

/** Runs every binding in `root` again. @param {Node} root */
export function update(root) {
  for (const run of bindings.get(root) ?? []) run();
  for (let child = root.firstChild; child; child = child.nextSibling) update(child);
}

/**
 * Binds an effect to a node. It runs now, and at each update at which `inputs` have changed.
 * @template {Node} N @param {N} node @param {() => unknown} inputs @param {() => void} effect
 */
export function onChange(node, inputs, effect) {
  /** @type {string | undefined} */
  let last;
  bind(node, () => {
    const signature = JSON.stringify([inputs()]);
    if (signature === last) return;
    last = signature;
    effect();
  });
  return node;
}

/**
 * Binds content that has no state of its own, such as a layer of a board, and so may be drawn anew.
 * @template {Element} E @param {E} el @param {() => unknown} inputs @param {() => Child} draw
 */
export const drawing = (el, inputs, draw) => onChange(el, inputs, () => fill(el, draw()));

/**
 * Binds an element's children to a list. A child is built once, and lasts as long as its key is in the list.
 * @template T @template {Element} E
 * @param {E} el @param {() => T[]} items @param {(item: T) => unknown} keyOf
 * @param {(item: () => T) => Element} buildChild Gets a function that gives the item's latest value.
 */
export function each(el, items, keyOf, buildChild) {
  /** @type {Map<unknown, { item: T, child?: Element }>} */
  let rows = new Map();
  bind(el, () => {
    const before = rows;
    rows = new Map(
      items().map((item) => [keyOf(item), Object.assign(before.get(keyOf(item)) ?? {}, { item })]),
    );
    for (const [key, { child }] of before) if (!rows.has(key)) child?.remove();
    let next = el.firstElementChild;
    for (const row of rows.values()) {
      row.child ??= buildChild(() => row.item);
      if (row.child === next) next = next.nextElementSibling;
      else el.insertBefore(row.child, next);
    }
  });
  return el;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const heading = { title: "", unread: 0, flagged: false };

/** @param {Partial<typeof heading>} change */
function showTitle(change) {
  const { title, unread, flagged } = Object.assign(heading, change);
  const marks = `${unread ? `(${unread}) ` : ""}${flagged && !title.startsWith("●") ? "● " : ""}`;
  document.title = marks + (title ? `${title} · Hexhall` : "Hexhall");
}

/** @param {string} title */
export const setTitle = (title) => showTitle({ title, flagged: false });

/** Marks the title until the next one is set. */
export const flagTitle = () => showTitle({ flagged: true });

/** @param {number} unread */
export const countInTitle = (unread) => showTitle({ unread });

/** @param {Node} node @param {() => void} run */
function bind(node, run) {
  bindings.set(node, [...(bindings.get(node) ?? []), run]);
  run();
}

/** @param {string} namespace @param {string} spec @param {Attributes} attributes @param {Child[]} children */
function build(namespace, spec, attributes, children) {
  const [tag, ...classes] = spec.split(".");
  const el = document.createElementNS(namespace, tag);
  if (classes.length) el.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    /** @param {unknown} now */
    const set = (now) =>
      setAttribute(el, name, name === "class" ? [classes, now].flat().filter(Boolean).join(" ") : now);
    if (typeof value !== "function") set(value);
    else if (name.startsWith("on")) el.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else bind(el, () => set(/** @type {() => unknown} */ (value)()));
  }
  fill(el, children);
  return el;
}

/** @param {Element} el @param {string} name @param {unknown} value */
function setAttribute(el, name, value) {
  const text = value === true && !name.startsWith("aria-") ? "" : String(value);
  if (value === false || value == null) el.removeAttribute(name);
  else if (el.getAttribute(name) !== text) el.setAttribute(name, text);
}

/** @param {Element} el @param {Child} children */
function fill(el, children) {
  const nodes = document.createDocumentFragment();
  /** @param {Child} child */
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child instanceof Node) nodes.append(child);
    else if (typeof child === "function") nodes.append(boundText(child));
    else if (child || child === 0) nodes.append(String(child));
  };
  add(children);
  el.replaceChildren(nodes);
}

/** @param {() => Words} read */
function boundText(read) {
  const node = new Text();
  bind(node, () => {
    const value = read();
    const text = value || value === 0 ? String(value) : "";
    if (node.data !== text) node.data = text;
  });
  return node;
}
