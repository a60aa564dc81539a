import { snapshot } from "../board/snapshot.js";
import { t } from "../i18n/translate.js";
import { call } from "../net/api.js";
import { sheet } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { gameLink } from "../ui/route.js";
import { download, linkField, saveFile } from "../ui/share.js";

/** @param {TablePage} page */
export async function openDownloads({ table, playback, board }) {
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
    playback.tried.length
      ? saveFile(snapshot(board.surface), `hexhall-${code}.svg`)
      : file(`/svg?ply=${playback.at}`, "svg");
  sheet(
    t("download.title"),
    h(
      "button",
      { onclick: () => file(`/${record}`, record) },
      t("download.record", { format: record.toUpperCase() }),
    ),
    h("button", { onclick: picture }, t("download.picture", { format: "SVG" })),
    !playback.tried.length &&
      h(
        "button",
        { onclick: () => file(`/png?ply=${playback.at}`, "png") },
        t("download.picture", { format: "PNG" }),
      ),
    h("button", { onclick: () => file("", "json") }, t("download.data")),
    hexworld.startsWith("https://") &&
      h("a.button", { href: hexworld.trim(), target: "_blank" }, t("download.hexworld")),
    linkField(t("download.link"), gameLink({ game: code, ...playback.route })),
  );
}
