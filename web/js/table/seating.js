// Before the start: taking a seat, answering an invitation, inviting friends and adding bots.

import { t } from "../i18n/translate.js";
import { session } from "../net/session.js";
import { storage } from "../net/storage.js";
import { h } from "../ui/dom.js";
import { field, form, select } from "../ui/form.js";
import { becomeGuest, nameField } from "../ui/name.js";
import { accountHref } from "../ui/route.js";
import { botLevels, openSeats } from "../ui/words.js";
import { inviteLink } from "./invite.js";
import { wasKicked } from "./kicks.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {TablePage} page */
export function seatingPanel({ table }) {
  const waiting = () => table.state.status === "waiting";
  const hasRoom = () => openSeats(table.state).length > 0;
  const kicked = () => waiting() && table.seat < 0 && wasKicked(table.state);
  const isPart = () => waiting() && (table.seat >= 0 || table.hosting);
  const isAsked = () => table.invited && table.seat < 0;
  const isShutOut = () => waiting() && !isPart() && !isAsked() && !hasRoom();
  const isFull = () => table.state.seats.every(Boolean);
  /** @param {Record<string, string>} values */
  const addBot = ({ level }) => {
    storage.set("bot", level);
    return table.ask({ type: "add_bot", level: Number(level) });
  };
  const offered = botLevels(table.state.rules.kind);
  const last = Math.min(Number(storage.get("bot", "3")), Object.keys(offered).length);
  const levels = select("level", offered, String(last));

  return h(
    "section.seating.card",
    { hidden: () => !waiting() && (!table.needsName || table.over), "aria-label": t("table.seating") },
    h("p", { hidden: () => !kicked() }, t("seat.kicked")),
    h("div", { hidden: () => isPart() || isAsked() || isShutOut() || kicked() }, entrance(table, waiting)),
    waiting() && [
      h(
        "div.stack",
        { hidden: () => !isShutOut() || kicked() },
        h("p", {}, t("seat.allKept")),
        h("a", { href: accountHref, hidden: () => session.player?.guest === false }, t("seat.logIn")),
      ),
      h(
        "div.stack",
        { hidden: () => !isAsked() },
        h("p", {}, t("invitation.text")),
        h(
          "div.row.spread",
          {},
          h("button", { onclick: () => table.ask({ type: "leave" }) }, t("action.decline")),
          h("button.primary", { onclick: () => table.ask({ type: "join" }) }, t("action.accept")),
        ),
      ),
      h(
        "div.stack",
        { hidden: () => !isPart() },
        table.state.start === "creator" &&
          h(
            "button.primary",
            {
              hidden: () => !table.hosting,
              disabled: () => !isFull(),
              onclick: () => table.ask({ type: "start" }),
            },
            t("action.start"),
          ),
        inviteLink(table),
        h(
          "div",
          { hidden: () => !table.hosting || table.state.rated },
          form(
            "joined",
            addBot,
            field(t("bot.level"), levels),
            h("button", { disabled: () => !hasRoom() }, t("bot.add")),
          ),
        ),
        h("button.small.quiet", { onclick: () => table.ask({ type: "leave" }) }, () =>
          t(table.hosting || table.invited ? "action.cancelGame" : "action.leave"),
        ),
      ),
    ],
  );
}

/** @param {Table} table @param {() => boolean} waiting */
function entrance(table, waiting) {
  const needsAccount = () => waiting() && table.state.rated && session.player?.guest !== false;
  return form(
    "stack",
    async ({ name }) => {
      await becomeGuest(name);
      if (waiting()) await table.ask({ type: "join" });
    },
    h(
      "div.stack",
      { hidden: needsAccount },
      nameField(true),
      h("button.primary", { autofocus: true }, () => t(waiting() ? "seat.take" : "seat.watch")),
    ),
    h("p", { hidden: () => !needsAccount() }, t("seat.ratedOnly")),
    h("a", { href: accountHref, hidden: () => Boolean(session.player) && !needsAccount() }, t("seat.logIn")),
  );
}
