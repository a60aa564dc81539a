// Tells the viewer what has just happened: in words, for screen readers too, and in sound.

import { announce, toast } from "../ui/notify.js";
import { sound } from "../ui/sound.js";
import { ending } from "../ui/words.js";
import { OFFERS } from "./actions.js";
import { moveText } from "./moves.js";

/**
 * @param {import("./table.js").Table} table @param {Api.Message} cause @param {Api.State} before
 * @param {(text: string) => void} note Keeps a line where it can be read later.
 */
export function herald(table, cause, before, note) {
  const { state, names, seat, myTurn } = table;
  /** @param {string} text */
  const proclaim = (text) => {
    toast(text);
    note(text);
  };
  if (cause.type === "joined") announce(`${cause.player.name} sat down.`);
  else if (cause.type === "left") announce(`${cause.player.name} left.`);
  else if (cause.type === "started") announce("The game has started.");
  else if (cause.type === "took_back") proclaim("Moves were taken back.");
  else if (cause.type === "claimed") proclaim(`${names[cause.seat]} asks to time out the absent player.`);
  else if (cause.type === "ended") announce(`${ending(state)}.`);
  else if (cause.type === "moved") {
    const text = moveText(cause.move);
    if (text === cause.move) announce(`${names[cause.seat]} played ${text}.`);
    else proclaim(`${names[cause.seat]} ${text}.`);
  } else if (cause.type === "offered" && cause.seat !== seat) {
    const first = state.offers[cause.what]?.length === 1;
    const text = `${names[cause.seat]} ${first ? "proposes" : "agrees to"} ${OFFERS[cause.what]}.`;
    (first ? toast : announce)(text);
  } else if (cause.type === "declined" && cause.seat !== seat) {
    proclaim(`${names[cause.seat]} said no to ${OFFERS[cause.what]}.`);
  }

  // A `state` counts too: it brings what was missed while the connection was down.
  const advanced = state.moves.length > before.moves.length;
  const news = advanced ? table.kind.news(before.position, state.position, names) : [];
  for (const { text, major } of news) (major ? proclaim : announce)(text);
  const changed = state.moves.length !== before.moves.length || state.status !== before.status;
  if (changed && myTurn) announce("Your turn.");

  if (cause.type === "ended") sound("end");
  else if (changed && myTurn) sound("turn");
  else if (news.some(({ major }) => major)) sound("news");
  else if (changed) sound("move");
}
