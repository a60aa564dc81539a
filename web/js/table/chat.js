import { moment } from "../i18n/format.js";
import { t } from "../i18n/translate.js";
import { connection } from "../net/connection.js";
import { loadModule } from "../net/modules.js";
import { staff } from "../net/staff.js";
import { dialog } from "../ui/dialog.js";
import { each, h, onChange } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { iconButton } from "../ui/icons.js";
import { ensureName } from "../ui/name.js";
import { showError } from "../ui/notify.js";
import { guestTag, openSeats } from "../ui/words.js";
import { linkCells } from "./cell-links.js";
import { wasKicked } from "./kicks.js";

/** @typedef {import("./table.js").Table} Table */

/** A speaker's name, set apart from others of that name. @param {Table} table @param {Api.Player} player */
export function speakerName({ state, names, chat }, player) {
  const seat = state.seats.findIndex((seated) => seated?.id === player.id);
  if (seat >= 0) return names[seat];
  const others = [...state.seats, ...chat.lines.map((line) => line.player)];
  const shared = others.some((other) => other?.name === player.name && other.id !== player.id);
  return shared ? `${player.name} ${guestTag(player)}` : player.name;
}

/** @param {TablePage} page */
export function chatPanel({ table, board }) {
  const log = h("div.scroller.log", { role: "log", tabindex: 0, "aria-label": t("chat.lines") });
  // Bound ahead of the lines, so that it sees where the log stood before they changed.
  onChange(
    log,
    () => [table.chat.lines.length, table.chat.lines.at(-1)?.line],
    () => {
      const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
      if (atEnd) requestAnimationFrame(() => log.scrollTo(0, log.scrollHeight));
    },
  );
  each(
    log,
    () => table.chat.lines,
    ({ line }) => `${line} ${staff.role}`,
    (message) =>
      h(
        "p",
        { title: moment(message().at) },
        staff.role &&
          iconButton("close", t("chat.delete"), () =>
            loadModule(import("../moderation/table-tools.js"))
              .then(({ deleteLine }) => deleteLine(message()))
              .catch(showError),
          ),
        h("bdi.name", {}, () => speakerName(table, message().player)),
        message().channel === "watchers" && h("span.tag", {}, t("chat.watching")),
        " ",
        h("bdi", {}, linkCells(message().text, board.surface)),
      ),
  );
  const input = h("input", {
    name: "text",
    maxlength: 500,
    autocomplete: "off",
    placeholder: () =>
      t(table.seat < 0 && table.state.status === "playing" ? "chat.sayToWatchers" : "chat.say"),
    "aria-label": t("chat.message"),
  });

  /** @param {Record<string, string>} values */
  async function send({ text }) {
    if (!text.trim() || !(await ensureName()) || !(await settleAudience(table))) return;
    input.value = "";
    try {
      await connection.request({ type: "chat", game: table.state.id, text });
    } catch (error) {
      input.value ||= text;
      throw error;
    }
  }

  const watchers = () => table.presence?.watchers ?? 0;
  return h(
    "section.chat.card",
    {},
    h(
      "header",
      {},
      h("h2", {}, t("chat.title")),
      h("span.muted", {}, () => watchers() > 0 && t("chat.watchers", { count: watchers() })),
    ),
    log,
    form("say", send, input, iconButton("send", t("chat.send"), null)),
  );
}

/** The players do not hear someone who has yet to sit down, so that is offered first. False calls the line off. @param {Table} table */
async function settleAudience(table) {
  if (table.state.status !== "waiting" || table.seat >= 0 || wasKicked(table.state)) return true;
  if (!table.invited && !openSeats(table.state).length) return true;
  const sits = await dialog(t("chat.notSeated"), (/** @type {(sits: boolean) => void} */ answer) => [
    h("p", {}, t("chat.notSeatedText")),
    h("button.primary", { onclick: () => answer(true) }, t("chat.sitAndSend")),
    h("button", { onclick: () => answer(false) }, t("chat.sendToWatchers")),
  ]);
  if (!sits) return sits === false;
  await table.ask({ type: "join" });
  return table.seat >= 0;
}
