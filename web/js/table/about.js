// What game this is, its rules and its downloads.

import { dotted } from "../i18n/format.js";
import { t } from "../i18n/translate.js";
import { call } from "../net/api.js";
import { loadModule } from "../net/modules.js";
import { session } from "../net/session.js";
import { staff } from "../net/staff.js";
import { confirm } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { showError } from "../ui/notify.js";
import { go, href } from "../ui/route.js";
import { gameDay, gameTitle, ruleOptions, terms } from "../ui/words.js";
import { speakerName } from "./chat.js";

/** @param {TablePage} page */
export function aboutPanel(page) {
  const { table } = page;
  const { id, code, rules, info = {}, source, preset, tournament } = table.state;
  const options = [...ruleOptions(rules), preset && t("game.setOpening")];
  const downloads = () =>
    loadModule(import("./downloads.js")).then(({ openDownloads }) => openDownloads(page));
  const others = () => reportable(table);
  const report = () => loadModule(import("../ui/report.js")).then(({ report }) => report(others(), id));
  const moderate = () =>
    loadModule(import("../moderation/table-tools.js")).then(({ moderate }) => moderate(table));
  const analysis = () => ({ analysis: "", from: code, ply: String(page.playback.at) });
  return h(
    "section.about",
    {},
    h("h1", {}, gameTitle(table.state)),
    h(
      "p",
      { dir: "auto" },
      dotted(info.event, info.round && t("game.round", { round: info.round }), info.place),
    ),
    h("p.muted", {}, dotted(terms(table.state), ...options)),
    h("p.muted", {}, h("code", {}, code), () => ` · ${gameDay(table.state)}`),
    h(
      "div.row",
      {},
      // In a tab of its own, so that the player stays at the table.
      h("a.button.small", { href: href({ rules: rules.kind }), target: "_blank" }, t("table.howToPlay")),
      h(
        "button.small",
        { disabled: () => table.state.status === "waiting", onclick: () => downloads().catch(showError) },
        t("download.title"),
      ),
      h(
        "a.button.small",
        { hidden: () => !table.reviewable, href: () => href({ ...analysis(), review: "" }) },
        t("study.review"),
      ),
      h(
        "a.button.small",
        { hidden: () => !mayAnalyse(table), href: () => href(analysis()) },
        t("study.analyse"),
      ),
      tournament && h("a.button.small", { href: href({ tournament }) }, t("action.toTournament")),
      source === "imported"
        ? h(
            "button.small",
            {
              hidden: () => !table.hosting && !staff.role,
              onclick: () => removeImport(table.state).catch(showError),
            },
            t("import.remove"),
          )
        : [
            h(
              "button.small",
              { disabled: () => !Object.keys(others()).length, onclick: () => report().catch(showError) },
              t("report.action"),
            ),
            h(
              "button.small",
              { hidden: () => !staff.role, onclick: () => moderate().catch(showError) },
              t("moderation.moderate"),
            ),
          ],
    ),
  );
}

/** The other people who play or have spoken here, as names by id. @param {import("./table.js").Table} table */
function reportable(table) {
  const people = [...table.state.seats, ...table.chat.lines.map(({ player }) => player)];
  const others = people.flatMap((player) =>
    player?.id && !player.bot && player.id !== session.player?.id ? [player] : [],
  );
  const distinct = new Map(others.map((player) => [player.id, player]));
  return Object.fromEntries([...distinct].map(([id, player]) => [id, speakerName(table, player)]));
}

/** A player may try moves during a game only by correspondence, or against bots. @param {TablePage["table"]} table */
function mayAnalyse({ state: { status, clock, seats }, playing, seat }) {
  const hasOnlyBots = seats.every((player, other) => other === seat || player?.bot);
  return status !== "waiting" && (!playing || hasOnlyBots || Boolean(clock && "per_move" in clock));
}

/** @param {Api.State} game */
async function removeImport({ id }) {
  if (!(await confirm(t("import.removeAsk"), t("import.removeText"), t("import.remove")))) return;
  await call(`games/${id}`, "DELETE");
  go({ history: "", imports: "" });
}
