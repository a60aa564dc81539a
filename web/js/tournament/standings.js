import { t, tOf } from "../i18n/club.js";
import { sentences } from "../i18n/format.js";
import { drawing, each, h, update } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { showError } from "../ui/notify.js";
import { playerLink } from "../ui/words.js";
import { removeEntrant } from "./organiser.js";
import { score } from "./words.js";

/** @typedef {import("./follower.js").Follower} Follower */

const PAGE = 50;

/** A table that may be wider than the screen. @param {string} label @param {Child} content */
export const sideways = (label, content) =>
  h("div.card.sideways", { role: "group", tabindex: 0, "aria-label": label }, content);

/** The top of the standings with the viewer's own line, and a button for more. @param {Follower} follower @param {() => Node} root */
export function topLines(follower, root) {
  let shown = PAGE;
  function showMore() {
    shown += PAGE;
    update(root());
  }
  return {
    lines() {
      const { own, state } = follower;
      return state.standings.filter((line, index) => index < shown || line === own);
    },
    more: h(
      "button",
      { hidden: () => follower.state.standings.length <= shown, onclick: showMore },
      t("list.more"),
    ),
  };
}

/** @param {Follower} follower */
export function standingsPanel(follower) {
  const { tie_breaks, format } = follower.state;
  const waiting = () => follower.state.status === "waiting";
  const none = () => !follower.state.standings.length;
  const { lines, more } = topLines(follower, () => el);
  /** @param {Child} label */
  const figure = (label) => h("th", { scope: "col", hidden: waiting }, label);
  const head = h(
    "tr",
    {},
    figure(h("abbr", { title: t("leaderboard.rank") }, "#")),
    h("th.entrant", { scope: "col" }, t("common.player")),
    figure(t("standings.points")),
    tie_breaks.map((name) => figure(h("abbr", { title: tOf("tieBreak", name) }, tOf("tieBreakShort", name)))),
    figure(t("common.games")),
  );
  const rules = sentences(
    t("standings.pointsRule"),
    t(format === "knockout" ? "standings.decider" : "standings.ties"),
  );
  /** @type {HTMLElement} */
  const el = h(
    "section.stack",
    {},
    h("h2", {}, () => t(waiting() ? "table.players" : "standings.title")),
    h("p.empty", { hidden: () => !none() }, t("standings.none")),
    h(
      "div",
      { hidden: none },
      sideways(
        t("standings.title"),
        h(
          "table.scores.ranking",
          {},
          h("thead", {}, head),
          each(
            h("tbody"),
            lines,
            ({ entrant }) => entrant,
            (line) => row(follower, line, waiting),
          ),
        ),
      ),
    ),
    more,
    h(
      "div.tie-breaks",
      {},
      h("p", {}, rules),
      tie_breaks.length > 0 &&
        h(
          "ol",
          {},
          tie_breaks.map((name) => h("li", {}, tOf("tieBreak", name))),
        ),
    ),
  );
  return el;
}

/** @param {Follower} follower @param {() => Api.TournamentStanding} line @param {() => boolean} waiting */
function row(follower, line, waiting) {
  const name = () => follower.names[line().entrant];
  const status = () => tOf("entrant", line().status);
  const isOwn = () => line().entrant === follower.own?.entrant;
  const removable = () => follower.organising && !follower.over && line().status !== "removed" && !isOwn();
  /** @param {Child} value */
  const figure = (value) => h("td", { hidden: waiting }, value);
  return h(
    "tr",
    { class: () => isOwn() && "own" },
    figure(() => line().rank),
    h(
      "th.entrant",
      { scope: "row" },
      drawing(h("span"), name, () => playerLink({ ...line().player, name: name() })),
      h("span.tag", { hidden: () => !status() }, status),
      iconButton(
        "close",
        () => t("seat.remove", { name: name() }),
        () => removeEntrant(follower, line()).catch(showError),
        { hidden: () => !removable() },
      ),
    ),
    figure(h("strong", {}, () => score(line().points))),
    follower.state.tie_breaks.map((_, index) => figure(() => score(line().tie_breaks[index] ?? 0))),
    figure(() => line().games),
  );
}
