// Giving a leaver's armies to a bot or a watcher.

import { t } from "../i18n/translate.js";
import { connection } from "../net/connection.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, form, select } from "../ui/form.js";
import { ensureName } from "../ui/name.js";
import { botLevels } from "../ui/words.js";

/** A player proposes a bot, and anyone else themselves. @param {import("./table.js").Table} table @param {number[]} seats */
export async function proposeReplacement(table, seats) {
  if (!(await ensureName())) return;
  const { playing, names, state } = table;
  /** @param {Record<string, string>} values */
  const propose = ({ seat, level }) =>
    connection.request({ type: "replace", game: state.id, seat: Number(seat), level: Number(level) || null });
  await dialog(t(playing ? "replace.byBot" : "action.takeOver"), (close) =>
    form(
      "stack",
      (values) => propose(values).then(close),
      h("p", {}, t("replace.text")),
      field(t("common.player"), select("seat", Object.fromEntries(seats.map((seat) => [seat, names[seat]])))),
      playing && field(t("bot.level"), select("level", botLevels(state.rules.kind), "3")),
      h(
        "div.row.end",
        {},
        h("button", { type: "button", onclick: () => close(null) }, t("common.cancel")),
        h("button.primary", {}, t("replace.propose")),
      ),
    ),
  );
}
