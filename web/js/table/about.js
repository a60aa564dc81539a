// What game this is, its rules and its downloads.

import { snapshot } from "../board/snapshot.js";
import { dotted } from "../i18n/format.js";
import { t, tOf } from "../i18n/translate.js";
import { call } from "../net/api.js";
import { session } from "../net/session.js";
import { confirm, sheet } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field } from "../ui/form.js";
import { showError } from "../ui/notify.js";
import { gameLink, go, href } from "../ui/route.js";
import { copy, download, saveFile } from "../ui/share.js";
import { gameDay, gameTitle, terms } from "../ui/words.js";

/** @param {TablePage} page */
export function aboutPanel(page) {
  const { table } = page;
  const { code, rules, info = {}, source, creator } = table.state;
  const options =
    rules.kind === "hex"
      ? [tOf("swap", rules.swap ?? "pieces"), rules.pass && t("game.passing")]
      : [rules.setup && t("game.customStart")];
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
        { disabled: () => table.state.status === "waiting", onclick: () => openDownloads(page) },
        t("download.title"),
      ),
      source === "imported" &&
        creator === session.player?.id &&
        h("button.small", { onclick: () => removeImport(table.state).catch(showError) }, t("import.remove")),
    ),
  );
}

/** @param {Api.State} game */
async function removeImport({ id }) {
  if (!(await confirm(t("import.removeAsk"), t("import.removeText"), t("import.remove")))) return;
  await call(`games/${id}`, "DELETE");
  go({ history: "", imports: "" });
}

/** @param {TablePage} page */
async function openDownloads({ table, review, board }) {
  const { id, code, rules } = table.state;
  const { record } = table.kind;
  const hexworld =
    rules.kind === "hex"
      ? await call(`games/${id}/hexworld`)
          .then((answer) => answer.text())
          .catch(() => "")
      : "";
  /** @param {string} path @param {string} extension */
  const file = (path, extension) => download(`games/${id}${path}`, `hexhall-${code}.${extension}`);
  // The server draws only the positions that were played.
  const picture = () =>
    review.tried.length
      ? saveFile(snapshot(board.surface), `hexhall-${code}.svg`)
      : file(`/svg?ply=${review.at}`, "svg");
  const link = h("input", { value: gameLink({ game: code, ...review.route }), readonly: true });
  sheet(
    t("download.title"),
    h(
      "button",
      { onclick: () => file(`/${record}`, record) },
      t("download.record", { format: record.toUpperCase() }),
    ),
    h("button", { onclick: picture }, t("download.picture", { format: "SVG" })),
    !review.tried.length &&
      h(
        "button",
        { onclick: () => file(`/png?ply=${review.at}`, "png") },
        t("download.picture", { format: "PNG" }),
      ),
    h("button", { onclick: () => file("", "json") }, t("download.data")),
    hexworld.startsWith("https://") &&
      h("a.button", { href: hexworld.trim(), target: "_blank" }, t("download.hexworld")),
    h(
      "div.joined",
      {},
      field(t("download.link"), link),
      h("button", { onclick: () => copy(link) }, t("invite.copy")),
    ),
  );
}
