// Starts a game from a position, with the viewer on turn.

import { labels, t } from "../i18n/study.js";
import { api } from "../net/api.js";
import { session } from "../net/session.js";
import { storage } from "../net/storage.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, form, select } from "../ui/form.js";
import { becomeGuest, nameField } from "../ui/name.js";
import { go } from "../ui/route.js";

/** @param {import("./positions.js").Positions} positions @param {string[]} moves */
export function playFromHere(positions, moves) {
  const { rules, names, kind } = positions;
  const levels = rules.kind === "hex" ? [1, 2, 3, 4, 5, 6] : [1, 2, 3, 4, 5];
  const usual = Math.min(Number(storage.get("bot", "3")), levels.length);

  /** @param {Record<string, string>} values */
  async function start({ name, rival }) {
    await becomeGuest(name);
    const { turn, position } = await positions.after(moves);
    // Nobody need come for a seat that is out already.
    const other = (/** @type {number} */ seat) =>
      rival === "friend" && !kind.isOut(position, seat) ? null : { bot: Number(rival) || 1 };
    const players = names.map((_, seat) => (seat === turn ? session.player?.id : other(seat)));
    /** @type {Api.State} */
    const game = await api("games", "POST", { rules, moves, players, visibility: "unlisted" });
    go({ game: game.code });
  }

  const rivals = select("rival", { ...labels("bot", levels), friend: t("study.friend") }, String(usual));
  return dialog(t("study.play"), () =>
    form(
      "stack",
      start,
      field(t("history.opponent"), rivals),
      nameField(false),
      h("button.primary", {}, t("new.create")),
    ),
  );
}
