// Notices in a player's words. `sw.js` chooses a sentence and a link in the same way.

import { tOf } from "../i18n/club.js";
import { dotted } from "../i18n/format.js";
import { href } from "../ui/route.js";

/** Empty for a kind that this version does not know. @param {Api.Notice} notice */
export function noticeText({ kind, detail, player }) {
  const values = { name: player?.name ?? "" };
  const text = tOf("notice", `${kind}_${detail}`, values) || tOf("notice", kind, values);
  return dotted(text, kind === "offer" && tOf("action", String(detail)));
}

/** @param {Api.Notice} notice */
export function noticeHref({ kind, game, tournament }) {
  if (kind === "report") return href({ moderation: "reports" });
  if (game) return href({ game });
  return href(tournament ? { tournament } : { account: "" });
}
