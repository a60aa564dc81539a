import { api } from "../net/api.js";
import { h, setTitle } from "../ui/dom.js";
import { kindTabs } from "../ui/tabs.js";
import { playerLink } from "../ui/words.js";

/** @type {SlowView} */
export async function view(route) {
  const kind = route.get("leaderboard") === "chexs" ? "chexs" : "hex";
  /** @type {Api.Leaderboard} */
  const { players } = await api(`leaderboard?kind=${kind}`);
  setTitle("Leaderboard");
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
  const head = ["Rank", "Player", "Rating", "Games"].map((name) => h("th", { scope: "col" }, name));
  return h(
    "div.page.medium",
    {},
    h("header.row.apart", {}, h("h1", {}, "Leaderboard"), kindTabs("leaderboard", kind)),
    rows.length
      ? h("div.card", {}, h("table.standings", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)))
      : h("p.empty", {}, "No rated games yet. Registered players can tick Rated when they create one."),
  );
}
