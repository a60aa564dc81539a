import { t, tOf } from "../i18n/club.js";
import { dotted, shortMoment } from "../i18n/format.js";
import { h } from "../ui/dom.js";
import { pagedList } from "../ui/paged-list.js";
import { href } from "../ui/route.js";
import { playerLink } from "../ui/words.js";

/** @param {() => Api.LogEntry} entry */
function row(entry) {
  const { action, actor, at, game, player } = entry();
  return [
    h(
      "div",
      {},
      h("div.row", {}, tOf("act", action) || action, player && playerLink(player)),
      h("small", {}, dotted(actor?.name ?? t("moderation.host"), shortMoment(at))),
    ),
    game && action !== "delete_game" && h("a.button.small", { href: href({ game }) }, t("common.game")),
  ];
}

/** Who did what, newest first. */
export async function log() {
  const list = pagedList("entries", (entry) => entry, row, t("moderation.noLog"));
  await list.load("moderation-log");
  return list.el;
}
