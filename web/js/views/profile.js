import { api } from "../net/api.js";
import { session } from "../net/session.js";
import { h, s, setTitle } from "../ui/dom.js";
import { pagedGames } from "../ui/game-list.js";
import { count, day, KINDS } from "../ui/words.js";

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
  const figures = { Games: record.games, Won: record.wins, Drawn: record.draws, Lost: record.losses };
  return h(
    "div.page",
    {},
    h("h1", {}, h("bdi", {}, player.name)),
    h(
      "p.lead",
      {},
      `${player.guest ? "A guest" : "Here"} since ${day(created_at)}.`,
      versus &&
        versus.games > 0 &&
        ` Against them you have won ${versus.wins}, drawn ${versus.draws} and lost ${versus.losses}.`,
    ),
    h(
      "div.standing",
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
    h("section", {}, h("h2", {}, "Games"), games),
  );
}

/** @param {Api.Rating} rating */
function ratingCard({ kind, rating, deviation, games, history }) {
  return h(
    "section.card.rating",
    {},
    h("h2", {}, `${KINDS[kind]} rating`),
    h(
      "p",
      {},
      h("strong", {}, Math.round(rating)),
      h("span.muted", {}, ` ± ${Math.round(deviation)} after ${count(games, "game")}`),
    ),
    history.length > 0 && chart(history),
  );
}

/** The rating after each game, evenly spaced. @param {Api.Rating["history"]} history */
function chart(history) {
  const [left, right, top, bottom] = [40, 392, 10, 140];
  const values = history.map(({ rating }) => Math.round(rating));
  const [low, high] = [
    Math.floor(Math.min(...values) / 100 - 0.1) * 100,
    Math.ceil(Math.max(...values) / 100 + 0.1) * 100,
  ];
  const y = (/** @type {number} */ value) => bottom - ((value - low) / (high - low)) * (bottom - top);
  const x = (/** @type {number} */ index) =>
    left + (right - left) * (values.length > 1 ? index / (values.length - 1) : 1);
  const line = values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
  return s(
    "svg.chart",
    {
      viewBox: "0 0 400 164",
      role: "img",
      "aria-label": `Rating chart, from ${values[0]} to ${values.at(-1)}`,
    },
    [low, (low + high) / 2, high].map((value) => [
      s("path.rule", { d: `M${left} ${y(value)}H${right}` }),
      s("text", { x: 0, y: y(value) + 4 }, value),
    ]),
    s("polygon.area", { points: `${x(0)},${bottom} ${line} ${right},${bottom}` }),
    s("polyline", { points: line }),
    values.map((value, index) =>
      s(
        "circle",
        { cx: x(index), cy: y(value), r: values.length > 40 ? 1 : 3 },
        s("title", {}, `${value} on ${day(history[index].at)}`),
      ),
    ),
    s("text", { x: left, y: 160 }, day(history[0].at)),
    s("text", { x: right, y: 160, "text-anchor": "end" }, day(history[history.length - 1].at)),
  );
}
