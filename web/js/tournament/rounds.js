// A tournament's games, newest first.

import { t } from "../i18n/club.js";
import { dotted, list } from "../i18n/format.js";
import { each, h, update } from "../ui/dom.js";
import { showError } from "../ui/notify.js";
import { href } from "../ui/route.js";
import { changeGame } from "./organiser.js";
import { seatScore } from "./words.js";

const PAGE = 20;

/** @param {import("./follower.js").Follower} follower */
export function roundsPanel(follower) {
  const { format } = follower.state;
  let shown = PAGE;
  function showMore() {
    shown += PAGE;
    update(el);
  }
  /** @param {() => Api.TournamentGame} game */
  function row(game) {
    const { id, entrants, round, decider } = game();
    const named = (/** @type {number[]} */ entrants) => entrants.map((entrant) => follower.names[entrant]);
    const title = () => named(entrants).join(entrants.length === 2 ? ` ${t("list.versus")} ` : ", ");
    const result = () =>
      game().points
        ? entrants.map((_, seat) => seatScore(game(), seat)).join(" : ")
        : t(game().status === "playing" ? "status.playing" : "status.aborted");
    const absent = () =>
      game().no_shows.length > 0 && t("rounds.noShow", { names: list(named(game().no_shows)) });
    const changeable = () =>
      follower.organising &&
      follower.state.status !== "aborted" &&
      (format !== "knockout" || round === follower.state.round);
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("a.name", { href: href({ game: id }) }, title),
        h("small", {}, () =>
          dotted(format !== "arena" && t("game.round", { round }), decider && t("rounds.decider"), absent()),
        ),
      ),
      h("span.result", {}, result),
      h(
        "button.small",
        { hidden: () => !changeable(), onclick: () => changeGame(follower, game()).catch(showError) },
        t("organiser.change"),
      ),
    );
  }
  const el = h(
    "section.stack.paged.games-played",
    { hidden: () => !follower.state.games.length },
    h("h2", {}, t("common.games")),
    each(
      h("ul.rows"),
      () => follower.state.games.slice(-shown).reverse(),
      ({ id }) => id,
      row,
    ),
    h("button", { hidden: () => follower.state.games.length <= shown, onclick: showMore }, t("list.more")),
  );
  return el;
}
