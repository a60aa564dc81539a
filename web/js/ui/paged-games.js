import { t } from "../i18n/translate.js";
import { listGames } from "../net/api.js";
import { h, update } from "./dom.js";
import { gameList } from "./game-list.js";
import { showError } from "./notify.js";
import { currentPlace } from "./place.js";

const PAGE = 25;
/** The most that the server gives at once. */
const LARGEST_PAGE = 1000;

/** The games that match `filters`, a page at a time. Back and a reload bring the same rows again. @param {Record<string, string>} filters */
export async function pagedGames(filters) {
  const place = currentPlace();
  /** @type {Api.Summary[]} */
  let games = [];
  /** Empty before the first page, and null after the last. @type {string | null} */
  let cursor = "";
  let loading = false;

  /** A long search comes in pages that may be empty. @param {number} count */
  async function load(count) {
    const limit = String(Math.min(LARGEST_PAGE, Math.max(PAGE, count)));
    const page = await listGames({ ...filters, limit, ...(cursor && { cursor }) });
    games = [...games, ...page.games];
    cursor = page.next;
    if (cursor && !page.games.length) await load(count);
  }

  async function showMore() {
    if (loading) return;
    loading = true;
    const first = games.length;
    await load(PAGE).catch(showError);
    loading = false;
    place.set("rows", { count: games.length, last: games.at(-1)?.id });
    update(el);
    // The keyboard goes on from the first new row.
    rows.children[first]?.querySelector("a")?.focus({ preventScroll: true });
  }

  // Ids fall as the list goes on, and newer games may have come in at its top.
  const { count, last } = place.get("rows", { count: PAGE, last: "" });
  do await load(count - games.length);
  while (cursor && last && String(games.at(-1)?.id) > last);

  const rows = gameList(() => games);
  const el = h(
    "div.stack.paged",
    {},
    rows,
    h("button", { hidden: () => !cursor, onclick: showMore }, t("list.more")),
    !games.length && h("p.empty", {}, t("list.none")),
  );
  return el;
}
