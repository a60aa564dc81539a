import { t } from "../i18n/translate.js";
import { api } from "../net/api.js";
import { each, h, update } from "./dom.js";
import { showError } from "./notify.js";

/**
 * A route's rows, a page at a time. It is empty until `load`.
 * @template T
 * @param {string} field Where an answer has the rows. @param {(item: T) => unknown} keyOf
 * @param {(item: () => T) => Child} row @param {string} none What stands in for no rows.
 */
export function pagedList(field, keyOf, row, none) {
  /** @type {T[]} */
  let items = [];
  /** @type {string | null} */
  let next = null;
  let [path, filters, asked] = ["", {}, 0];

  /** An answer that a later request has overtaken is dropped. @param {T[]} kept @param {Record<string, string>} paging */
  async function fetchRows(kept, paging) {
    const own = ++asked;
    /** @type {Record<string, T[]> & { next?: string | null }} */
    const page = await api(`${path}?${new URLSearchParams({ ...filters, ...paging })}`);
    if (own !== asked) return;
    [items, next] = [[...kept, ...page[field]], page.next ?? null];
    update(el);
  }
  async function showMore() {
    const first = items.length;
    await fetchRows(items, { cursor: String(next) }).catch(showError);
    rows.children[first]?.querySelector("a")?.focus({ preventScroll: true });
  }

  const rows = each(
    h("ul.rows", { hidden: () => !items.length }),
    () => items,
    keyOf,
    (item) => h("li", {}, row(item)),
  );
  const el = h(
    "div.stack.paged",
    {},
    rows,
    h("button", { hidden: () => !next, onclick: showMore }, t("list.more")),
    h("p.empty", { hidden: () => items.length > 0 }, none),
  );
  return {
    el,
    /** @param {string} route @param {Record<string, string>} query */
    load(route, query = {}) {
      [path, filters] = [route, query];
      return fetchRows([], {});
    },
    /** Fetches as many rows as are on show again. */
    reload: () => fetchRows([], next || items.length > 50 ? { limit: String(items.length) } : {}),
  };
}
