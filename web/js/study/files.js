// The dialogs that start a new analysis board, read one in, and share one.

import { labels, t } from "../i18n/study.js";
import { api, call } from "../net/api.js";
import { dialog, sheet } from "../ui/dialog.js";
import { h, update } from "../ui/dom.js";
import { field, form, segments, select, valuesOf } from "../ui/form.js";
import { showError } from "../ui/notify.js";
import { go, href } from "../ui/route.js";
import { copy, saveFile } from "../ui/share.js";
import { KINDS } from "../ui/words.js";
import { routeTo } from "./link.js";

/** @param {Api.Rules} current */
export function newBoard(current) {
  let { kind } = current;
  /** @param {string} when @param {Child[]} children */
  const only = (when, ...children) =>
    h("fieldset.pair", { hidden: () => kind !== when, disabled: () => kind !== when }, children);
  const size = h("input", { type: "number", name: "size", min: 1, max: 53, required: true, value: 11 });
  return dialog(t("study.new"), (close) => {
    const el = form(
      "stack",
      async ({ size, swap, players }) => {
        const hex = { kind, size: Number(size), swap, pass: true };
        const rules = /** @type {Api.Rules} */ (kind === "hex" ? hex : { kind, players: Number(players) });
        go(await routeTo({ rules }));
        close(null);
      },
      segments(t("common.game"), "kind", KINDS, kind),
      only(
        "hex",
        field(t("new.size"), size),
        field(t("new.swap"), select("swap", labels("swap", ["pieces", "sides", "none"]))),
      ),
      only("chexs", segments(t("table.players"), "players", { 2: "2", 3: "3", 4: "4", 5: "5", 6: "6" }, "2")),
      h("button.primary", {}, t("study.analyse")),
    );
    el.addEventListener("change", () => {
      kind = valuesOf(el).kind === "hex" ? "hex" : "chexs";
      update(el);
    });
    return el;
  });
}

/** The route of a file's first record. Files go as bytes: the server works out their encoding. @param {Blob} file */
export const routeOfFile = async (file) => routeTo(await api("analysis/read", "POST", file));

export function openFile() {
  const file = h("input", { type: "file" });
  return dialog(t("study.open"), (close) =>
    form(
      "stack",
      async ({ text }) => {
        go(await routeOfFile(file.files?.[0] ?? new Blob([text])));
        close(null);
      },
      field(t("study.file"), file),
      field(t("import.paste"), h("textarea", { name: "text", rows: 5, spellcheck: "false" })),
      h("button.primary", {}, t("study.analyse")),
    ),
  );
}

/** The link leaves out the game that the board was opened from, which may be unlisted. @param {import("./study.js").Study} study */
export async function share({ tree, scene, positions }) {
  const { record } = positions.kind;
  const route = await routeTo({ ...tree.toStudy(), at: scene.moves });
  const link = h("input", { value: new URL(href(route), location.href).href, readonly: true });
  const save = async () =>
    saveFile(
      await (await call("analysis/write", "POST", tree.toStudy())).blob(),
      `hexhall-analysis.${record}`,
    );
  sheet(
    t("study.share"),
    h(
      "button",
      { onclick: () => save().catch(showError) },
      t("download.record", { format: record.toUpperCase() }),
    ),
    h(
      "div.joined",
      {},
      field(t("download.link"), link),
      h("button", { onclick: () => copy(link) }, t("invite.copy")),
    ),
  );
}
