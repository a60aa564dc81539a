import { link } from "../net/link.js";
import { session } from "../net/session.js";
import { h } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { iconButton } from "../ui/icons.js";
import { ensureName } from "../ui/name.js";
import { toast } from "../ui/notify.js";
import { count } from "../ui/words.js";

/** @param {import("./table.js").Table} table @returns {Panel & { note(text: string): void }} */
export function chatPanel(table) {
  const log = h("div.scroller.log", { role: "log", tabindex: 0, "aria-label": "Chat lines" });
  const watchers = h("span.muted");
  const input = h("input", {
    name: "text",
    maxlength: 500,
    autocomplete: "off",
    placeholder: "Say something",
    "aria-label": "Chat message",
  });
  /** @type {WeakSet<object>} */
  const shown = new WeakSet();

  /** @param {Record<string, string>} values */
  async function send({ text }) {
    if (!text.trim() || !(await ensureName())) return;
    input.value = "";
    try {
      await link.request({ type: "chat", game: table.state.id, text });
    } catch (error) {
      input.value ||= text;
      throw error;
    }
  }

  /** @param {HTMLElement} line @param {Element} [before] */
  function add(line, before) {
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    log.insertBefore(line, before ?? null);
    if (log.children.length > 400) log.firstChild?.remove();
    if (atEnd) log.scrollTop = log.scrollHeight;
  }

  return {
    el: h(
      "section.chat.card",
      {},
      h("header", {}, h("h2", {}, "Chat"), watchers),
      log,
      form("say", send, input, iconButton("send", "Send", null)),
    ),
    // Hidden from screen readers, which have been told already.
    note: (text) => add(h("p.note", { "aria-hidden": "true" }, text)),
    update() {
      watchers.textContent = table.presence?.watchers ? count(table.presence.watchers, "watcher") : "";
      for (const message of table.chat.filter((message) => !shown.has(message))) {
        shown.add(message);
        const { line, player, text, channel, at } = message;
        // Watchers' lines reach the players only after the end, and belong among the earlier ones.
        const later = [...log.children].find((other) => Number(other.getAttribute("data-line")) > line);
        const from = [
          h("bdi.name", {}, player.name),
          channel === "watchers" && h("span.tag", {}, "watching"),
        ];
        add(
          h("p", { "data-line": line, title: new Date(at).toLocaleString() }, from, " ", h("bdi", {}, text)),
          later,
        );
        // On a phone the chat is below the board, out of sight. Old lines come before the first `presence`.
        const unseen = log.getBoundingClientRect().top > innerHeight - 40;
        if (unseen && table.presence && !later && player.id !== session.player?.id) {
          toast(`${player.name}: ${text.length > 80 ? `${text.slice(0, 80)}…` : text}`);
        }
      }
    },
  };
}
