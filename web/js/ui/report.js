import { t } from "../i18n/club.js";
import { call } from "../net/api.js";
import { dialog } from "./dialog.js";
import { h } from "./dom.js";
import { field, form, select } from "./form.js";
import { ensureName } from "./name.js";
import { toast } from "./notify.js";

/** Asks what happened, and tells the moderators. @param {Record<string, string>} players Names by id. @param {string} [game] */
export async function report(players, game) {
  if (!(await ensureName())) return;
  await dialog(t("report.title"), (close) =>
    form(
      "stack",
      async ({ player, text }) => {
        await call("reports", "POST", { player, text, game });
        close(null);
        toast(t("report.sent"));
      },
      field(t("common.player"), select("player", players)),
      field(
        t("report.text"),
        h("textarea.words", { name: "text", rows: 4, required: true, maxlength: 2000, autofocus: true }),
      ),
      h(
        "div.row.end",
        {},
        h("button", { type: "button", onclick: () => close(null) }, t("common.cancel")),
        h("button.primary", {}, t("report.send")),
      ),
    ),
  );
}
