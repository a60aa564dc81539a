import { t, tOf } from "../i18n/club.js";
import { day, sentences } from "../i18n/format.js";
import { api, call } from "../net/api.js";
import { loadModule } from "../net/modules.js";
import { session } from "../net/session.js";
import { staff } from "../net/staff.js";
import { h, setTitle, update } from "../ui/dom.js";
import { showError, toast } from "../ui/notify.js";
import { pagedGames } from "../ui/paged-games.js";
import { ratingChart, ratingFigure } from "../ui/rating-chart.js";
import { report } from "../ui/report.js";
import { challengeHref, engineTag, guestTag, KINDS } from "../ui/words.js";

/** @type {SlowView} */
export async function view(route, signal) {
  /** @type {Api.Profile} */
  const { player, created_at, record, ratings, online } = await api(
    `players/${encodeURIComponent(route.get("player") || "-")}`,
  );
  const me = session.player?.id;
  /** @type {[HTMLElement, Api.Score | false, HTMLElement | false]} */
  const [games, versus, buttons] = await Promise.all([
    pagedGames({ player: player.id ?? player.name }),
    me && me !== player.id
      ? /** @type {Promise<Api.Score>} */ (api(`players/${me}/versus/${player.id}`))
      : false,
    me !== player.id && dealings(player, signal),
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
    h(
      "h1",
      {},
      h("bdi", {}, player.name),
      player.guest && h("span.muted", {}, ` ${guestTag(player)}`),
      online && h("span.tag.online", {}, t("players.online")),
      player.engine && engineTag(),
    ),
    h(
      "p.lead",
      {},
      sentences(
        t(player.guest ? "profile.guestSince" : "profile.since", { date: day(created_at) }),
        versus && versus.games > 0 && t("profile.versus", { ...versus }),
      ),
    ),
    buttons,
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

/** What the viewer can do about another player. @param {Api.Player} player @param {AbortSignal} signal */
async function dealings(player, signal) {
  const { id, name } = player;
  const blocks = session.player && /** @type {Api.PlayerList} */ (await api("blocks"));
  let blocked = Boolean(blocks?.players.some((other) => other.id === id));
  async function toggleBlock() {
    await call(`blocks/${id}`, blocked ? "DELETE" : "PUT");
    blocked = !blocked;
    update(el);
    if (blocked) toast(t("block.done", { name }));
  }
  const manage = () =>
    loadModule(import("../moderation/members.js")).then(({ managePlayer }) => managePlayer(player));
  const el = h(
    "div.row",
    {},
    h("a.button.primary", { href: challengeHref(player) }, t("profile.challenge")),
    blocks &&
      h("button", { onclick: () => toggleBlock().catch(showError) }, () =>
        t(blocked ? "block.lift" : "block.set"),
      ),
    h("button", { onclick: () => report({ [String(id)]: name }) }, t("report.action")),
    h("button", { hidden: () => !staff.role, onclick: () => manage().catch(showError) }, t("members.manage")),
  );
  staff.addEventListener("change", () => update(el), { signal });
  return el;
}

/** @param {Api.Rating} rating */
function ratingCard(rating) {
  const { kind, games, history, provisional, speeds = [] } = rating;
  return h(
    "section.card.rating",
    {},
    h("h2", {}, t("profile.rating", { game: KINDS[kind] })),
    h(
      "p",
      {},
      ratingFigure(rating),
      h("span.muted", {}, ` ${t("profile.after", { count: games })}`),
      provisional && [" ", h("span.tag", {}, t("rating.provisional"))],
    ),
    speeds.length > 0 &&
      h(
        "dl.speeds",
        {},
        speeds.map((line) =>
          h("div", {}, h("dt", {}, tOf("speed", line.speed)), h("dd", {}, ratingFigure(line))),
        ),
      ),
    history.length > 0 && ratingChart(history),
  );
}
