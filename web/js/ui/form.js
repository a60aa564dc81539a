import { h, update } from "./dom.js";
import { messageOf } from "./errors.js";

/** @typedef {Record<string, string>} Values */

/**
 * A form that runs `submit` once at a time, and shows what it throws.
 * @param {string} classes @param {(values: Values) => unknown} submit @param {Child[]} children
 */
export function form(classes, submit, ...children) {
  let [busy, fault] = [false, ""];
  const el = h(
    "form",
    { class: classes, "aria-busy": () => busy },
    children,
    h("p.fault", { role: "alert" }, () => fault),
  );
  el.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    [busy, fault] = [true, ""];
    update(el);
    try {
      await submit(valuesOf(el));
    } catch (error) {
      fault = messageOf(error);
    }
    busy = false;
    update(el);
  });
  return el;
}

/** @param {HTMLFormElement} el @returns {Values} */
export const valuesOf = (el) =>
  Object.fromEntries([...new FormData(el)].map(([name, value]) => [name, String(value)]));

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/** @param {string} name @param {Values} options Labels by value. @param {string | null} [chosen] */
export function select(name, options, chosen) {
  const option = (/** @type {[string, string]} */ [value, label]) =>
    h("option", { value, selected: value === chosen }, label);
  return h("select", { name }, Object.entries(options).map(option));
}

/** @param {string} name @param {string} label @param {boolean} checked @param {Attributes} attributes */
export const checkbox = (name, label, checked, attributes = {}) =>
  h("label.check", {}, h("input", { type: "checkbox", name, checked, ...attributes }), label);

/** Radio buttons that look like one bar. @param {string} legend @param {string} name @param {Values} options @param {string} chosen */
export function segments(legend, name, options, chosen) {
  const segment = (/** @type {[string, string]} */ [value, label]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), label);
  return h(
    "fieldset",
    {},
    h("legend", {}, legend),
    h("div.segments", {}, Object.entries(options).map(segment)),
  );
}
