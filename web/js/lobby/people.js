// The lobby's lists of other people: invitations, seeks, and who is online.

import { dotted } from "../i18n/format.js";
import { t } from "../i18n/translate.js";
import { api } from "../net/api.js";
import { connection } from "../net/connection.js";
import { session } from "../net/session.js";
import { each, h } from "../ui/dom.js";
import { dismiss } from "../ui/game-alerts.js";
import { gameList } from "../ui/game-list.js";
import { ensureName } from "../ui/name.js";
import { showError } from "../ui/notify.js";
import { go } from "../ui/route.js";
import { playerLink, ruleOptions, rulesTitle, seatCount, terms } from "../ui/words.js";
import { isSeeking, seek } from "./seek.js";

const NAMES = 20;
const SEEKS = 8;

/** @typedef {Awaited<ReturnType<typeof loadPeople>>} People */

/** @param {boolean} invited Whether the viewer may have invitations. */
export async function loadPeople(invited) {
  const [me, { seeks }, online] = await Promise.all([
    session.token && invited ? /** @type {Promise<Api.Me>} */ (api("me")) : undefined,
    /** @type {Promise<Schemas["SeekList"]>} */ (api("seeks")),
    /** @type {Promise<Api.MemberPage>} */ (api(`players?online=true&limit=${NAMES}`)),
  ]);
  return {
    invitations: me?.invitations ?? [],
    seeks: seeks.slice(0, SEEKS),
    online: online.players.filter(({ id }) => id !== session.player?.id),
  };
}

/** @param {() => People} people @param {() => void} changed */
export function invitationsList(people, changed) {
  /** @param {Api.Summary} game */
  const accept = ({ id, code }) =>
    connection.request({ type: "join", game: id }).then(() => go({ game: code }), showError);
  /** @param {Api.Summary} game */
  const decline = ({ id }) =>
    connection
      .request({ type: "leave", game: id })
      .then(() => dismiss(id))
      .then(changed, showError);
  return h(
    "section.invitations",
    { hidden: () => !people().invitations.length },
    h("h2", {}, t("invitation.list")),
    gameList(
      () => people().invitations,
      (game) => [
        h("button.small", { onclick: () => decline(game()) }, t("action.decline")),
        h("button.small.primary", { onclick: () => accept(game()) }, t("action.accept")),
      ],
    ),
  );
}

/** @param {() => People} people */
export function seeksList(people) {
  /** @param {() => Api.Seeks} sought */
  function row(sought) {
    const { rules } = sought();
    const join = async () => (await ensureName()) && seek(sought()).catch(showError);
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("strong", {}, rulesTitle(rules)),
        h("small", {}, dotted(terms(sought()), ...ruleOptions(rules))),
      ),
      h("span.result", {}, () => t("seek.count", { waiting: sought().waiting, seats: seatCount(rules) })),
      h("button.small.primary", { disabled: () => isSeeking(sought()), onclick: join }, t("lobby.join")),
    );
  }
  return h(
    "section.seeks",
    { hidden: () => !people().seeks.length },
    h("h2", {}, t("seek.list")),
    each(
      h("ul.rows"),
      () => people().seeks,
      ({ rules, clock, rated }) => JSON.stringify([rules, clock, rated]),
      row,
    ),
  );
}

/** @param {() => People} people */
export const onlineList = (people) =>
  h(
    "section.online-now",
    {},
    h("h2", {}, t("lobby.online")),
    each(
      h("ul.row"),
      () => people().online,
      ({ id, name }) => `${id} ${name}`,
      (member) => h("li", {}, playerLink(member())),
    ),
    h(
      "p.muted",
      {},
      () => !people().online.length && `${t("lobby.nobodyOnline")} `,
      h("a", { href: "#players" }, t("lobby.allPlayers")),
    ),
  );
