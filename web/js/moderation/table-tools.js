// What a moderator can do at a game.

import { t, tOf } from "../i18n/club.js";
import { api, call } from "../net/api.js";
import { session } from "../net/session.js";
import { speakerName } from "../table/chat.js";
import { confirm, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { showError } from "../ui/notify.js";
import { playerLink } from "../ui/words.js";
import { managePlayer } from "./members.js";

/** @typedef {import("../table/table.js").Table} Table */

/** Names everyone at the table, and offers to call the game off. @param {Table} table */
export async function moderate(table) {
  const { id, seats } = table.state;
  const { players: watchers } = /** @type {Api.PlayerList} */ (await api(`games/${id}/watchers`));
  await dialog(t("moderation.moderate"), (close) => {
    /** @param {() => Promise<void>} act */
    const then = (act) => () => {
      close(null);
      act().catch(showError);
    };
    /** @param {Api.Player} player */
    const row = (player) =>
      h(
        "li.row.apart",
        {},
        h("span", {}, playerLink({ ...player, name: speakerName(table, player) })),
        player.id !== session.player?.id &&
          h("button.small", { onclick: then(() => managePlayer(player)) }, t("members.manage")),
      );
    const seated = seats.flatMap((player) => (player?.id && !player.bot ? [player] : []));
    return [
      seated.length > 0 && [h("h3", {}, t("table.players")), h("ul.stack", {}, seated.map(row))],
      h("h3", {}, t("moderation.watchers")),
      watchers.length
        ? h("ul.stack.watchers", {}, watchers.map(row))
        : h("p.muted", {}, t("moderation.noWatchers")),
      !table.over && h("button.danger", { onclick: then(() => callOff(id)) }, tOf("act", "abort_game")),
      h("button", { autofocus: true, onclick: () => close(null) }, t("common.close")),
    ];
  });
}

/** @param {string} game */
async function callOff(game) {
  const verb = tOf("act", "abort_game");
  if (await confirm(t("ask.abort"), tOf("actWarning", "abort_game"), verb))
    await call(`games/${game}/abort`, "POST");
}

/** @param {import("../table/chat-log.js").ChatLine} message */
export async function deleteLine({ game, line, text, player }) {
  if (await confirm(tOf("act", "delete_chat"), `${player.name}: ${text}`, t("moderation.delete")))
    await call(`games/${game}/chat/${line}`, "DELETE");
}
