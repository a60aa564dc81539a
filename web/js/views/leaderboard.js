import { t } from "../i18n/translate.js";
import { api } from "../net/api.js";
import { h, setTitle } from "../ui/dom.js";
import { kindTabs } from "../ui/tabs.js";
import { playerLink } from "../ui/words.js";

/** @type {SlowView} */
export async function view(route) {
  const kind = route.get("leaderboard") === "chexs" ? "chexs" : "hex";
  /** @type {Api.Leaderboard} */
  const { players } = await api(`leaderboard?kind=${kind}`);
  setTitle(t("nav.leaderboard"));
  const rows = players.map(({ player, rating, deviation, games }, index) =>
    h(
      "tr",
      {},
      h("td", {}, index + 1),
      h("th", { scope: "row" }, playerLink(player)),
      h("td", {}, h("strong", {}, Math.round(rating)), h("span.muted", {}, ` ± ${Math.round(deviation)}`)),
      h("td", {}, games),
    ),
  );
  const head = [t("leaderboard.rank"), t("common.player"), t("leaderboard.rating"), t("common.games")].map(
    (name) => h("th", { scope: "col" }, name),
  );
  return h(
    "div.page.medium",
    {},
    h("header.row.apart", {}, h("h1", {}, t("nav.leaderboard")), kindTabs("leaderboard", kind)),
    rows.length
      ? h("div.card", {}, h("table.standings", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)))
      : h("p.empty", {}, t("leaderboard.none")),
  );
}
