// What is going on, and the open offer. The panel has a fixed size, and each of its buttons a place of its own.

import { dotted, sentences, shortMoment } from "../i18n/format.js";
import { t } from "../i18n/translate.js";
import { h } from "../ui/dom.js";
import { href } from "../ui/route.js";
import { ending, freeSeats, gameTitle, terms, verdict } from "../ui/words.js";
import { offerText } from "./offers.js";

/** @param {TablePage} page */
export function statusPanel(page) {
  const { table, offers } = page;
  const hasOffered = (/** @type {Api.Offer} */ what) =>
    Boolean(table.state.offers[what]?.includes(table.seat));
  const canAnswer = () => offers.shown && (table.playing || (table.over && table.seat >= 0));
  /** @param {"offer" | "decline"} type */
  const answer = (type) => () => offers.shown && table.ask({ type, what: offers.shown });
  const mine = () => offers.shown && hasOffered(offers.shown);
  function canRematch() {
    const { started_at, source, next, tournament } = table.state;
    return (
      table.over && !tournament && table.seat >= 0 && started_at !== null && source === "played" && !next
    );
  }
  const detailText = () => (offers.shown ? openOffers(page, offers.shown) : detail(page));

  return h(
    "section.status",
    { class: () => (table.over ? "over" : table.myTurn && "mine"), "aria-label": t("table.status") },
    h(
      "div.headline",
      {},
      h("h2", { title: () => headline(table) }, () => headline(table)),
      h(
        "button.small.primary",
        {
          hidden: () => !canRematch(),
          disabled: () => hasOffered("rematch"),
          onclick: () => table.ask({ type: "offer", what: "rematch" }),
        },
        t("action.rematch"),
      ),
      h(
        "a.button.small.primary",
        { hidden: () => !table.state.next, href: () => href({ game: table.state.next ?? "" }) },
        t("action.toRematch"),
      ),
      table.state.tournament &&
        h(
          "a.button.small.primary",
          { hidden: () => !table.over, href: href({ tournament: table.state.tournament }) },
          t("action.toTournament"),
        ),
    ),
    h(
      "div.detail-line",
      { class: () => offers.shown && "offer" },
      h("p", { title: detailText }, detailText),
      h(
        "div.answers",
        { hidden: () => !canAnswer() },
        h("button.small", { onclick: answer("decline") }, () =>
          t(mine() ? "action.withdraw" : "action.decline"),
        ),
        h(
          "button.small.primary",
          { class: () => mine() && "invisible", onclick: answer("offer") },
          t("action.accept"),
        ),
      ),
    ),
  );
}

/** A finished game's result stays here, whatever position is on show. @param {import("./table.js").Table} table */
function headline({ state, names, myTurn, pending, over, paused, planning }) {
  if (over) return ending(state);
  if (state.status === "waiting") {
    return state.seats.every(Boolean) ? freeSeats(state) : t("table.waiting", { seats: freeSeats(state) });
  }
  if (planning) return t("plan.title");
  if (paused) return t("table.paused");
  if (myTurn) return t("table.yourTurn");
  return pending ? t("table.sending") : t("table.toMove", { name: names[state.turn ?? 0] });
}

/** @param {TablePage} page @param {Api.Offer} shown */
function openOffers({ table, offers }, shown) {
  const count = offers.open.length - 1;
  return sentences(offerText(table, shown), count > 0 && t("table.moreOffers", { count }));
}

/** @param {TablePage} page */
function detail({ table, playback, scene, board }) {
  // On a phone, nothing else in sight tells an invitee what they would sit down to.
  if (table.state.status === "waiting") {
    const { info, moves } = table.state;
    return dotted(
      gameTitle(table.state),
      terms(table.state),
      moves.length > 0 && t("game.setOpening"),
      info?.event,
    );
  }
  if (table.planning && !scene.planned) return t(scene.turn === table.seat ? "plan.yours" : "plan.theirs");
  if (scene.planned) return t(scene.planned.waitsFor === "turn" ? "move.premoveHint" : "move.confirmHint");
  const { paused_until, awaited, turn } = table.state;
  if (playback.latest && paused_until) return t("table.pausedUntil", { time: shortMoment(paused_until) });
  if (playback.latest && turn !== null && awaited?.includes(turn))
    return t("table.awaited", { name: table.names[turn] });
  const last = scene.recent.at(-1);
  const story = last && sentences(last.text, ...last.notes.map(({ text }) => text));
  if (playback.latest) return (table.myTurn && board.hint()) || story;
  const where = playback.tried.length
    ? t("playback.trying")
    : t("playback.at", { number: playback.at, count: table.state.moves.length });
  const next = scene.result
    ? verdict(scene.result, table.names)
    : scene.turn !== null && t("table.toMove", { name: table.names[scene.turn] });
  return dotted(where, next, story);
}
