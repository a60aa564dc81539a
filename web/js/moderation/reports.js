import { t } from "../i18n/club.js";
import { dotted, shortMoment } from "../i18n/format.js";
import { call } from "../net/api.js";
import { inbox } from "../net/inbox.js";
import { h } from "../ui/dom.js";
import { showError } from "../ui/notify.js";
import { pagedList } from "../ui/paged-list.js";
import { href } from "../ui/route.js";
import { playerLink } from "../ui/words.js";
import { managePlayer } from "./members.js";

/** The open reports, oldest first. @param {URLSearchParams} _route @param {AbortSignal} signal */
export async function reports(_route, signal) {
  /** @param {() => Api.Report} report */
  function row(report) {
    const { id, at, game, player, reporter, text } = report();
    const close = () => call(`reports/${id}`, "DELETE").then(list.reload).catch(showError);
    return h(
      "div.stack.report",
      {},
      h(
        "div",
        {},
        playerLink(player),
        h("small", {}, dotted(t("report.by", { name: reporter.name }), shortMoment(at))),
      ),
      h("p", { dir: "auto" }, text),
      h(
        "div.row",
        {},
        game && h("a.button.small", { href: href({ game }) }, t("alert.go")),
        h("button.small", { onclick: () => managePlayer(player).catch(showError) }, t("members.manage")),
        h("button.small.primary", { onclick: close }, t("report.close")),
      ),
    );
  }
  const list = pagedList("reports", ({ id }) => id, row, t("report.none"));
  await list.load("reports");
  inbox.listen(({ kind }) => kind === "report" && list.reload().catch(() => {}), signal);
  inbox.readWhileShown(({ kind }) => kind === "report", signal);
  return list.el;
}
