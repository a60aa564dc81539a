import { labels, t } from "../i18n/club.js";
import { api } from "../net/api.js";
import { h, setTitle } from "../ui/dom.js";
import { checkbox } from "../ui/form.js";
import { ratingFigure } from "../ui/rating-chart.js";
import { go } from "../ui/route.js";
import { tabs } from "../ui/tabs.js";
import { KINDS, playerLink } from "../ui/words.js";

const SPEEDS = ["bullet", "blitz", "rapid", "classical", "correspondence"];

/** @type {SlowView} */
export async function view(route) {
  const kind = route.get("leaderboard") === "chexs" ? "chexs" : "hex";
  const speed = SPEEDS.find((speed) => speed === route.get("speed")) ?? "";
  const all = route.has("provisional");
  const query = new URLSearchParams({ kind, ...(speed && { speed }), provisional: String(all) });
  /** @type {Api.Leaderboard} */
  const { players } = await api(`leaderboard?${query}`);
  /** @param {string} kind @param {string} speed @param {boolean} all */
  const routeOf = (kind, speed, all) => ({
    leaderboard: kind,
    ...(speed && { speed }),
    ...(all && { provisional: "" }),
  });
  setTitle(t("nav.leaderboard"));
  const rows = players.map((line, index) =>
    h(
      "tr",
      {},
      h("td", {}, index + 1),
      h("th", { scope: "row" }, playerLink(line.player)),
      h("td", {}, ratingFigure(line)),
      h("td", {}, line.games),
    ),
  );
  const head = [
    h("abbr", { title: t("leaderboard.rank") }, "#"),
    t("common.player"),
    t("leaderboard.rating"),
    t("common.games"),
  ].map((name) => h("th", { scope: "col" }, name));
  return h(
    "div.page.medium",
    {},
    h(
      "header.row.apart",
      {},
      h("h1", {}, t("nav.leaderboard")),
      tabs(t("common.game"), KINDS, kind, (kind) => routeOf(kind, speed, all)),
    ),
    tabs(t("rating.speed"), { "": t("common.all"), ...labels("speed", SPEEDS) }, speed, (speed) =>
      routeOf(kind, speed, all),
    ),
    checkbox("provisional", t("leaderboard.all"), all, { onchange: () => go(routeOf(kind, speed, !all)) }),
    rows.length
      ? h("div.card", {}, h("table.standings", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)))
      : h("p.empty", {}, t(all ? "leaderboard.none" : "leaderboard.noneSettled")),
    h("small", {}, t("leaderboard.rule")),
  );
}
