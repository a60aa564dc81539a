// Elements are built here and nowhere else. Strings become text nodes, so nothing is ever parsed as HTML.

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

/** @param {string} namespace @param {string} spec @param {Attributes} attributes @param {Child[]} children */
function build(namespace, spec, attributes, children) {
  const [tag, ...classes] = spec.split(".");
  const el = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") el.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value === true) el.setAttribute(name, "");
    else if (value || value === 0 || value === "") el.setAttribute(name, String(value));
  }
  if (classes.length) el.classList.add(...classes);
  fill(el, children);
  return el;
}

/** Replaces an element's children. @param {Element} el @param {Child[]} children */
export function fill(el, ...children) {
  const nodes = document.createDocumentFragment();
  /** @param {Child} child */
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child instanceof Node) nodes.append(child);
    else if (child || child === 0) nodes.append(String(child));
  };
  add(children);
  el.replaceChildren(nodes);
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills `el` only if `inputs` have changed since last time, and keeps the keyboard's place in it.
 * @param {Element} el @param {unknown} inputs @param {() => Child} draw
 */
export function redraw(el, inputs, draw) {
  const signature = JSON.stringify(inputs);
  if (drawn.get(el) === signature) return;
  drawn.set(el, signature);
  const focused = el.contains(document.activeElement) ? document.activeElement : null;
  fill(el, draw());
  if (!focused) return;
  const twin = [focused, ...el.querySelectorAll(focused.tagName)].find(
    (other) =>
      other.isConnected && other.textContent === focused.textContent && other.ariaLabel === focused.ariaLabel,
  );
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} title */
export function setTitle(title) {
  document.title = title ? `${title} · Hexhall` : "Hexhall";
}
