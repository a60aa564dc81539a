import { labels, t } from "../i18n/translate.js";
import { codeOf } from "../net/api.js";
import { session } from "../net/session.js";
import { sheet } from "../ui/dialog.js";
import { h, setTitle } from "../ui/dom.js";
import { messageOf } from "../ui/errors.js";
import { checkbox, field, form, select } from "../ui/form.js";
import { pagedGames } from "../ui/paged-games.js";
import { go } from "../ui/route.js";
import { download } from "../ui/share.js";
import { KINDS } from "../ui/words.js";

const COMMON = ["name_contains", "kind", "status"];
const RARE = ["player", "opponent", "winner", "event", "source", "rated", "size", "seats", "since", "until"];

/** A time of a local day, with the zone's offset on that day. @param {string} date @param {string} time */
function localTime(date, time) {
  if (!/^\d{4}-\d\d-\d\d$/.test(date)) return date;
  const minutes = -new Date(`${date}T${time}`).getTimezoneOffset();
  const two = (/** @type {number} */ number) => String(Math.floor(Math.abs(number))).padStart(2, "0");
  return `${date}T${time}${minutes < 0 ? "-" : "+"}${two(minutes / 60)}:${two(minutes % 60)}`;
}

/** The server's filters for those of the URL. @param {URLSearchParams} route */
function filtersOf(route) {
  const given = [...route].filter(([name, value]) => value && [...COMMON, ...RARE].includes(name));
  const { player, since, until, ...filters } = Object.fromEntries(given);
  const me = session.player?.id;
  if (since) filters.since = localTime(since, "00:00:00.000");
  if (until) filters.until = localTime(until, "23:59:59.999");
  // An import's players are only names, so it belongs to whoever brought it.
  if (me && route.has("imports")) Object.assign(filters, { creator: me, source: "imported" });
  else if (me && route.has("mine")) filters.player = me;
  if (player) filters[filters.player ? "opponent" : "player"] = player;
  return filters;
}

/** @type {SlowView} */
export async function view(route) {
  const filters = filtersOf(route);
  const games = await pagedGames(filters).catch((error) => {
    if (codeOf(error) === "bad_request") return h("p.fault", {}, messageOf(error));
    throw error;
  });
  setTitle(t("nav.history"));
  return h(
    "div.page",
    {},
    h(
      "header.row.apart",
      {},
      h("h1", {}, t("nav.history")),
      h(
        "div.row",
        {},
        h("a.button", { href: "#import" }, t("import.action")),
        h("button", { onclick: () => openExports(filters) }, t("history.export")),
      ),
    ),
    filterForm(route),
    games,
  );
}

/** @param {Record<string, string>} filters */
function openExports(filters) {
  const save = (/** @type {string} */ format) =>
    download(`export?${new URLSearchParams({ ...filters, format })}`, `hexhall.${format}`);
  const formats = Object.entries(labels("export", ["sgf", "pgn", "csv", "ndjson"]));
  sheet(
    t("history.export"),
    formats.map(([format, label]) => h("button", { onclick: () => save(format) }, label)),
  );
}

/** @param {URLSearchParams} route */
function filterForm(route) {
  /** @param {string} label @param {string} name @param {Attributes} attributes */
  const input = (label, name, attributes = {}) =>
    field(label, h("input", { name, value: route.get(name), ...attributes }));
  /** @param {string} label @param {string} name @param {Record<string, string>} options */
  const choice = (label, name, options) =>
    field(label, select(name, { "": t("history.any"), ...options }, route.get(name)));
  /** No game is both played by the viewer and imported. @param {string} name @param {string} label @param {string} other */
  const own = (name, label, other) =>
    checkbox(name, label, route.has(name), {
      onchange: () => Object.assign(el.elements.namedItem(other) ?? {}, { checked: false }),
    });
  /** @param {Record<string, string>} values */
  function apply(values) {
    const given = Object.entries(values).flatMap(([name, value]) =>
      value.trim() ? [[name, value.trim()]] : [],
    );
    go({ history: "", ...Object.fromEntries(given) });
  }

  /** @type {HTMLFormElement} */
  const el = form(
    "card stack",
    apply,
    h(
      "div.filters",
      {},
      input(t("common.player"), "name_contains", { placeholder: t("history.partOfName") }),
      choice(t("common.game"), "kind", KINDS),
      choice(t("table.status"), "status", labels("status", ["finished", "playing", "waiting", "aborted"])),
    ),
    h(
      "details",
      { open: RARE.some((name) => route.get(name)) },
      h("summary", {}, t("history.more")),
      h(
        "div.filters",
        {},
        input(t("history.wholeName"), "player"),
        input(t("history.opponent"), "opponent"),
        input(t("history.winner"), "winner"),
        input(t("history.event"), "event"),
        choice(t("history.source"), "source", labels("source", ["played", "imported"])),
        choice(t("game.rated"), "rated", { true: t("game.rated"), false: t("history.unrated") }),
        input(t("history.size"), "size", { type: "number", min: 1, max: 53 }),
        input(t("history.seats"), "seats", { type: "number", min: 2, max: 6 }),
        input(t("history.since"), "since", { type: "date" }),
        input(t("history.until"), "until", { type: "date" }),
      ),
    ),
    h(
      "div.row",
      {},
      h("button.primary", {}, t("history.filter")),
      session.player && [
        own("mine", t("history.mine"), "imports"),
        own("imports", t("history.imports"), "mine"),
      ],
    ),
  );
  return el;
}
