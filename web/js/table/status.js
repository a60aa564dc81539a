import { session } from "../net/session.js";
import { recall, remember } from "../net/storage.js";
import { h, redraw } from "../ui/dom.js";
import { field, form, select } from "../ui/form.js";
import { freeSeats } from "../ui/game-list.js";
import { becomeGuest, nameField } from "../ui/name.js";
import { href } from "../ui/route.js";
import { copy } from "../ui/share.js";
import { ending, verdict } from "../ui/words.js";

/** @typedef {import("./table.js").Table} Table */

const LEVELS = { 1: "1 · Beginner", 2: "2 · Easy", 3: "3 · Steady", 4: "4 · Strong", 5: "5 · Hardest" };

/** What is going on, and before the start how to fill the seats. @param {Table} table @param {import("./review.js").Review} review @param {() => Scene} scene @returns {Panel} */
export function statusPanel(table, review, scene) {
  const [headline, body] = [h("div.headline"), h("div.stack")];
  const el = h("section.status", { "aria-label": "Status" }, headline, body);

  function words() {
    const { state, names, myTurn, pending } = table;
    if (review.tried.length)
      return scene().result ? `Here ${verdict(scene().result, names)}` : "Trying other moves";
    if (table.over) return ending(state);
    if (state.status === "waiting") return `Waiting: ${freeSeats(state)}`;
    if (myTurn) return "Your turn";
    return pending ? "Sending your move…" : `${names[state.turn ?? 0]} to move`;
  }

  return {
    el,
    update() {
      const { state, seat, needsName } = table;
      const back = review.tried.length ? review.at : !review.latest && !table.over && Number.MAX_SAFE_INTEGER;
      el.classList.toggle("mine", table.myTurn);
      redraw(headline, [words(), back], () => [
        h("h2", {}, words()),
        back !== false && h("button.small", { onclick: () => review.go(back) }, "Back to the game"),
      ]);
      const waiting = state.status === "waiting";
      redraw(body, [waiting, seat >= 0, session.player?.id, !waiting && needsName], () => {
        if (waiting) return seat < 0 ? entrance(table, true) : invitation(table);
        return needsName && !table.over && entrance(table, false);
      });
    },
  };
}

/** @param {Table} table @param {boolean} sit */
function entrance(table, sit) {
  return form(
    "stack",
    async ({ name }) => {
      await becomeGuest(name);
      if (sit) await table.ask({ type: "join" });
    },
    !session.player && nameField(true),
    h("button.primary", { autofocus: Boolean(session.player) }, sit ? "Take a seat" : "Watch live"),
  );
}

/** @param {Table} table */
function invitation(table) {
  const { code, creator, rated } = table.state;
  const { key } = session;
  const value = new URL(href({ game: code, ...(key && { key }) }), location.href).href;
  const input = h("input", { value, readonly: true });
  input.addEventListener("focus", () => input.select());
  /** @param {Record<string, string>} values */
  const addBot = ({ level }) => {
    remember("bot", level);
    return table.ask({ type: "add_bot", level: Number(level) });
  };
  return [
    h(
      "div.joined",
      {},
      field("Invite link", input),
      h("button.primary", { onclick: () => copy(input) }, "Copy"),
    ),
    /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname) &&
      h("small", {}, "This address works only on this computer. Friends need the server’s network address."),
    creator === session.player?.id &&
      !rated &&
      form(
        "joined",
        addBot,
        field("Bot level", select("level", LEVELS, recall("bot", "3"))),
        h("button", {}, "Add bot"),
      ),
  ];
}
