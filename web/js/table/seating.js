// Before the start: taking a seat, inviting friends and adding bots.

import { labels, t } from "../i18n/translate.js";
import { session } from "../net/session.js";
import { storage } from "../net/storage.js";
import { h } from "../ui/dom.js";
import { field, form, select } from "../ui/form.js";
import { becomeGuest, nameField } from "../ui/name.js";
import { accountHref } from "../ui/route.js";
import { inviteLink } from "./invite.js";
import { wasKicked } from "./kicks.js";

/** @typedef {import("./table.js").Table} Table */

const BOT_LEVELS = { hex: [1, 2, 3, 4, 5, 6], chexs: [1, 2, 3, 4, 5] };

/** @param {TablePage} page */
export function seatingPanel({ table }) {
  const waiting = () => table.state.status === "waiting";
  const hosting = () => table.state.creator === session.player?.id;
  const kicked = () => waiting() && table.seat < 0 && wasKicked(table.state);
  /** @param {Record<string, string>} values */
  const addBot = ({ level }) => {
    storage.set("bot", level);
    return table.ask({ type: "add_bot", level: Number(level) });
  };
  const offered = BOT_LEVELS[table.state.rules.kind];
  const last = Math.min(Number(storage.get("bot", "3")), offered.length);
  const levels = select("level", labels("bot", offered), String(last));

  return h(
    "section.seating.card",
    { hidden: () => !waiting() && (!table.needsName || table.over), "aria-label": t("table.seating") },
    h("p", { hidden: () => !kicked() }, t("seat.kicked")),
    h("div", { hidden: () => table.seat >= 0 || kicked() }, entrance(table, waiting)),
    waiting() &&
      h(
        "div.stack",
        { hidden: () => table.seat < 0 },
        inviteLink(table),
        h(
          "div",
          { hidden: () => !hosting() || table.state.rated },
          form("joined", addBot, field(t("bot.level"), levels), h("button", {}, t("bot.add"))),
        ),
        h("button.small.quiet", { onclick: () => table.ask({ type: "leave" }) }, () =>
          t(hosting() ? "action.cancelGame" : "action.leave"),
        ),
      ),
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
