import { t } from "../i18n/club.js";
import { call } from "../net/api.js";
import { session } from "../net/session.js";
import { h, setTitle } from "../ui/dom.js";
import { memberList } from "../ui/member-list.js";
import { showError } from "../ui/notify.js";
import { pagedList } from "../ui/paged-list.js";
import { challengeHref, playerLink } from "../ui/words.js";

/** @type {SlowView} */
export async function view(route) {
  /** @param {() => Api.Member} member */
  const challenge = (member) =>
    member().id !== session.player?.id &&
    !member().banned &&
    h("a.button.small", { href: challengeHref(member()) }, t("profile.challenge"));
  const [members, blocked] = await Promise.all([memberList(route, challenge), session.player && blocks()]);
  setTitle(t("nav.players"));
  return h("div.page.medium", {}, h("h1", {}, t("nav.players")), members, blocked);
}

async function blocks() {
  /** @param {Api.Player} player */
  const unblock = ({ id }) => call(`blocks/${id}`, "DELETE").then(() => list.load("blocks"));
  /** @type {ReturnType<typeof pagedList<Api.Player>>} */
  const list = pagedList(
    "players",
    ({ id }) => id,
    (player) => [
      h("div", {}, playerLink(player())),
      h("button.small", { onclick: () => unblock(player()).catch(showError) }, t("block.lift")),
    ],
    t("block.none"),
  );
  await list.load("blocks");
  return h("section.blocked", {}, h("h2", {}, t("block.list")), list.el);
}
