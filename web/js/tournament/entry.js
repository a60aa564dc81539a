// The viewer's own part: entering, checking in, withdrawing, and the way to their next game.

import { t, tOf } from "../i18n/club.js";
import { list, shortMoment } from "../i18n/format.js";
import { session } from "../net/session.js";
import { confirm } from "../ui/dialog.js";
import { each, h } from "../ui/dom.js";
import { reword } from "../ui/errors.js";
import { ensureName } from "../ui/name.js";
import { showError } from "../ui/notify.js";
import { accountHref, href } from "../ui/route.js";
import { isSlow } from "../ui/words.js";

/** @typedef {import("./follower.js").Follower} Follower */

/** @param {Follower} follower */
export function entryPanel(follower) {
  const status = () => follower.own?.status;
  const isIn = () => status() === "in" || status() === "not_checked_in";
  const needsAccount = () => follower.state.rated && session.player?.guest !== false;
  const mayEnter = () => follower.state.open && !isIn() && status() !== "removed";
  const mustCheckIn = () => status() === "not_checked_in" && isCheckInOpen(follower.state);

  async function enter() {
    if (await ensureName())
      await follower.ask("players", "POST", {}).catch(reword("game_full", t("entry.full")));
  }
  async function withdraw() {
    const begun = follower.state.status === "playing";
    if (begun && !(await confirm(t("entry.withdrawAsk"), t("entry.withdrawText"), t("entry.withdraw"))))
      return;
    await follower.ask(`players/${session.player?.id}`, "DELETE");
  }
  /** @param {() => Api.TournamentGame} game */
  function nextGame(game) {
    const rivals = game().entrants.filter((entrant) => entrant !== follower.own?.entrant);
    return h(
      "li.row.apart",
      {},
      h("strong", {}, t("entry.against", { names: list(rivals.map((entrant) => follower.names[entrant])) })),
      h("a.button.primary", { href: href({ game: game().id }) }, t("entry.nextGame")),
    );
  }

  return h(
    "section.card.stack.entry",
    {
      hidden: () => follower.over || (!follower.own && !follower.state.open),
      class: () => (follower.ownGames.length > 0 || mustCheckIn()) && "urgent",
      "aria-label": t("entry.title"),
    },
    each(
      h("ul.stack", { hidden: () => !follower.ownGames.length }),
      () => follower.ownGames,
      ({ id }) => id,
      nextGame,
    ),
    h(
      "div.row.apart",
      {},
      h("p", { role: "status" }, () =>
        mayEnter() && needsAccount() ? t("entry.ratedOnly") : entryText(follower),
      ),
      h(
        "div.row",
        {},
        h("a.button", { href: accountHref, hidden: () => !mayEnter() || !needsAccount() }, t("seat.logIn")),
        h(
          "button.quiet",
          { hidden: () => !isIn(), onclick: () => withdraw().catch(showError) },
          t("entry.withdraw"),
        ),
        h(
          "button.primary",
          {
            hidden: () => !mustCheckIn() && (!mayEnter() || needsAccount()),
            onclick: () => enter().catch(showError),
          },
          () => t(mustCheckIn() ? "entry.checkIn" : "entry.enter"),
        ),
      ),
    ),
  );
}

/** A minute early, as the viewer's clock may be slow. @param {Api.Tournament} tournament */
const isCheckInOpen = ({ check_in_at }) => Date.parse(check_in_at ?? "") - 60000 <= Date.now();

/** @param {Follower} follower */
function entryText({ state, own, ownGames }) {
  if (!own) return t(state.status === "waiting" ? "entry.open" : "entry.late");
  if (own.status === "not_checked_in" && !isCheckInOpen(state)) {
    return t("entry.checkInFrom", { time: shortMoment(String(state.check_in_at)) });
  }
  if (own.status !== "in") return tOf("ownStatus", own.status);
  if (ownGames.length) return "";
  if (state.byes.some(({ entrant, round }) => entrant === own.entrant && round === state.round)) {
    return t("entry.bye");
  }
  return t(isSlow(state.clock) ? "entry.waitSlow" : "entry.wait");
}
