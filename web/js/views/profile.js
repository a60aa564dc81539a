import { day, sentences } from "../i18n/format.js";
import { t } from "../i18n/translate.js";
import { api } from "../net/api.js";
import { session } from "../net/session.js";
import { h, setTitle } from "../ui/dom.js";
import { pagedGames } from "../ui/paged-games.js";
import { ratingChart } from "../ui/rating-chart.js";
import { guestTag, KINDS } from "../ui/words.js";

/** @type {SlowView} */
export async function view(route) {
  /** @type {Api.Profile} */
  const { player, created_at, record, ratings } = await api(
    `players/${encodeURIComponent(route.get("player") || "-")}`,
  );
  const me = session.player?.id;
  /** @type {[HTMLElement, Api.Score | false]} */
  const [games, versus] = await Promise.all([
    pagedGames({ player: player.id ?? player.name }),
    me && me !== player.id
      ? /** @type {Promise<Api.Score>} */ (api(`players/${me}/versus/${player.id}`))
      : false,
  ]);
  setTitle(player.name);
  const figures = {
    [t("common.games")]: record.games,
    [t("common.won")]: record.wins,
    [t("profile.drawn")]: record.draws,
    [t("profile.lost")]: record.losses,
  };
  return h(
    "div.page",
    {},
    h("h1", {}, h("bdi", {}, player.name), player.guest && h("span.muted", {}, ` ${guestTag(player)}`)),
    h(
      "p.lead",
      {},
      sentences(
        t(player.guest ? "profile.guestSince" : "profile.since", { date: day(created_at) }),
        versus && versus.games > 0 && t("profile.versus", { ...versus }),
      ),
    ),
    h(
      "div.results",
      { "data-ratings": ratings.length },
      h(
        "dl.figures",
        {},
        Object.entries(figures).map(([name, value]) =>
          h("div.card", {}, h("dt", {}, name), h("dd", {}, value)),
        ),
      ),
      ratings.map(ratingCard),
    ),
    h("section", {}, h("h2", {}, t("common.games")), games),
  );
}

/** @param {Api.Rating} rating */
function ratingCard({ kind, rating, deviation, games, history }) {
  return h(
    "section.card.rating",
    {},
    h("h2", {}, t("profile.rating", { game: KINDS[kind] })),
    h(
      "p",
      {},
      h("strong", {}, Math.round(rating)),
      h("span.muted", {}, ` ± ${Math.round(deviation)} ${t("profile.after", { count: games })}`),
    ),
    history.length > 0 && ratingChart(history),
  );
}
