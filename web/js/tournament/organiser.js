// What the organiser can do, and has done.

import { labels, t, tOf } from "../i18n/club.js";
import { dotted, shortMoment } from "../i18n/format.js";
import { confirm, dialog } from "../ui/dialog.js";
import { each, h } from "../ui/dom.js";
import { field, form, select } from "../ui/form.js";
import { showError } from "../ui/notify.js";
import { href } from "../ui/route.js";
import { botLevels } from "../ui/words.js";

/** @typedef {import("./follower.js").Follower} Follower */

/** @param {Follower} follower */
export function organiserPanel(follower) {
  const waiting = () => follower.state.status === "waiting";
  const ready = () => follower.state.standings.filter(({ status }) => status === "in").length;
  const hasAbsent = () => follower.state.standings.some(({ status }) => status === "not_checked_in");
  /** @param {() => Promise<unknown>} act */
  const pressed = (act) => () => act().catch(showError);

  async function start() {
    const { starts_at } = follower.state;
    const early = starts_at && t("organiser.earlyStart", { time: shortMoment(starts_at) });
    if (!early || (await confirm(t("organiser.start"), early, t("organiser.start"))))
      await follower.ask("start");
  }
  async function cancel() {
    if (await confirm(t("organiser.cancelAsk"), t("organiser.cancelText"), t("organiser.cancel")))
      await follower.ask("cancel");
  }
  return h(
    "section.card.stack.organiser",
    { hidden: () => !follower.organising || follower.over },
    h("h2", {}, t("organiser.title")),
    h(
      "div",
      { hidden: () => !follower.state.open || follower.state.rated },
      form(
        "joined",
        ({ level }) => follower.ask("players", "POST", { bot: Number(level) }),
        field(t("bot.level"), select("level", botLevels(follower.state.rules.kind), "3")),
        h("button", {}, t("bot.add")),
      ),
    ),
    h(
      "div.row",
      {},
      h(
        "button.primary",
        { hidden: () => !waiting(), disabled: () => ready() < 2 && !hasAbsent(), onclick: pressed(start) },
        t("organiser.start"),
      ),
      h(
        "button",
        { hidden: waiting, onclick: pressed(() => follower.ask(follower.state.paused ? "resume" : "pause")) },
        () => t(follower.state.paused ? "organiser.resume" : "organiser.pause"),
      ),
      h("button.quiet", { onclick: pressed(cancel) }, t("organiser.cancel")),
    ),
  );
}

/** @param {Follower} follower @param {Api.TournamentStanding} line */
export async function removeEntrant(follower, { entrant, player }) {
  const title = t("seat.remove", { name: follower.names[entrant] });
  if (await confirm(title, t("organiser.removeText"), t("import.remove")))
    await follower.ask(`players/${player.id}`, "DELETE");
}

/** Offers to correct a game's result, or to have it played again. @param {Follower} follower @param {Api.TournamentGame} game */
export function changeGame(follower, { id, entrants, points }) {
  const places = labels(
    "place",
    entrants.map((_, seat) => seat + 1),
  );
  const placeOf = (/** @type {number} */ seat) =>
    1 + (points?.filter((other) => other > points[seat]).length ?? 0);
  return dialog(t("organiser.changeTitle"), (close) => [
    form(
      "stack",
      (ranks) =>
        follower.ask(`games/${id}/result`, "PUT", { ranks: Object.values(ranks).map(Number) }).then(close),
      entrants.map((entrant, seat) =>
        field(follower.names[entrant], select(`seat${seat}`, places, String(placeOf(seat)))),
      ),
      h("small", {}, t("organiser.correctText")),
      h("button.primary", {}, t("organiser.correct")),
    ),
    !follower.over &&
      form(
        "stack",
        () => follower.ask(`games/${id}/replay`).then(close),
        h("small", {}, t("organiser.replayText")),
        h("button", {}, t("organiser.replay")),
      ),
    h("button.quiet", { onclick: () => close(null) }, t("common.cancel")),
  ]);
}

/** @param {Follower} follower */
export function actsPanel(follower) {
  /** @param {() => [number, Api.Tournament["acts"][number]]} entry */
  function row(entry) {
    const [, { action, at, by, player, game }] = entry();
    const text = tOf("organised", action, { by: by.name, name: player?.name ?? "" });
    return h(
      "li",
      {},
      h("div", {}, text || dotted(by.name, action), h("small", {}, shortMoment(at))),
      game && h("a.button.small", { href: href({ game }) }, t("common.game")),
    );
  }
  return h(
    "section.stack.acts",
    { hidden: () => !follower.state.acts.length },
    h("h2", {}, t("organiser.acts")),
    each(
      h("ul.rows"),
      () => [...follower.state.acts.entries()].reverse(),
      ([index]) => index,
      row,
    ),
  );
}
