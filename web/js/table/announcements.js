// Tells the viewer what has just happened: in words, for screen readers too, and in sound.

import { sentences } from "../i18n/format.js";
import { t, tOf } from "../i18n/translate.js";
import { session } from "../net/session.js";
import { announce, toast } from "../ui/notify.js";
import { sound } from "../ui/sound.js";
import { ending } from "../ui/words.js";
import { speakerName } from "./chat.js";
import { wasKicked } from "./kicks.js";
import { offerText } from "./offers.js";

/** @typedef {import("./table.js").Table} Table */

const TOAST_LENGTH = 80;

/** @param {Table} table @param {import("./table.js").Change} change @param {HTMLElement} chat */
export function announceChange(table, { cause, before, rewound }, chat) {
  const { state, myTurn, timeline } = table;
  if (cause.type === "chat") return announceChat(table, cause, chat);
  if (rewound && cause.type !== "replaced") toast(t("news.tookBack"));

  // A `state` counts too: it brings what was missed while the connection was down.
  const first = Math.max(before.moves.length, state.moves.length - state.seats.length);
  const entries = state.moves.slice(first).map((_, index) => timeline.entry(first + index));
  for (const entry of entries) announceEntry(entry, table.over);
  announceEvent(table, cause, before);

  const ended = table.over && state.status !== before.status;
  const changed =
    state.moves.length !== before.moves.length || state.status !== before.status || cause.type === "resumed";
  if (ended) announce(ending(state));
  else if (changed && myTurn) announce(t("table.yourTurn"));

  if (ended) sound("end");
  else if (changed && (myTurn || (before.status === "waiting" && table.playing))) sound("turn");
  else if (entries.some(({ notes }) => notes.some(({ major }) => major))) sound("news");
  else if (changed) sound("move");
}

/** One toast at most, and none over a result: on a phone they lie on the status. @param {Entry} entry @param {boolean} over */
function announceEntry({ move, text, notes }, over) {
  const parts = [{ text, major: move.includes(":") }, ...notes].filter((part) => part.text);
  const shown = over ? [] : parts.filter(({ major }) => major);
  for (const part of parts) if (!shown.includes(part)) announce(part.text);
  if (shown.length) toast(sentences(...shown.map((part) => part.text)));
}

/** @param {Table} table @param {Api.Message} cause @param {Api.State} before */
function announceEvent(table, cause, before) {
  const { names, seat, state } = table;
  if (cause.type === "joined") announce(t("news.joined", { name: names[cause.seat] }));
  else if (cause.type === "started") announce(t("news.started"));
  else if (cause.type === "paused") announce(t("table.paused"));
  else if (cause.type === "resumed") toast(t("news.resumed"));
  else if (cause.type === "proposed") announce(offerText(table, "replace"));
  else if (cause.type === "replaced") {
    toast(t("news.replaced", { name: names[cause.seat], leaver: before.seats[cause.seat]?.name ?? "" }));
  } else if (cause.type === "claimed") toast(t("news.claimed", { name: names[cause.seat] }));
  else if (cause.type === "left") {
    if (cause.player.id === session.player?.id && wasKicked(state)) toast(t("seat.kicked"));
    else announce(t("news.left", { name: cause.player.name }));
  } else if (cause.type === "offered" && cause.seat !== seat && cause.what !== "replace")
    announce(offerText(table, cause.what));
  else if (cause.type === "declined" && cause.seat !== seat) {
    const withdrew = before.offers[cause.what]?.includes(cause.seat);
    const values = { name: names[cause.seat], offer: tOf("offerName", cause.what) };
    toast(t(withdrew ? "news.withdrew" : "news.declined", values));
  }
}

/** On a phone the chat is below the board, out of sight. @param {Table} table @param {import("./chat-log.js").ChatLine} line @param {HTMLElement} chat */
function announceChat(table, line, chat) {
  const unseen = chat.getBoundingClientRect().top > innerHeight - 80;
  if (!unseen || line !== table.chat.lines.at(-1) || line.player.id === session.player?.id) return;
  const { text } = line;
  const short = text.length > TOAST_LENGTH ? `${text.slice(0, TOAST_LENGTH)}…` : text;
  toast(`${speakerName(table, line.player)}: ${short}`);
}
