import { dotted } from "../i18n/format.js";
import { t } from "../i18n/translate.js";
import { api } from "../net/api.js";
import { each, h, setTitle, update } from "../ui/dom.js";
import { messageOf, PlayerError } from "../ui/errors.js";
import { field, form } from "../ui/form.js";
import { gameList } from "../ui/game-list.js";
import { ensureName } from "../ui/name.js";
import { currentPlace } from "../ui/place.js";
import { saveFile } from "../ui/share.js";

const MAX_MEGABYTES = 8;
const ROWS = 100;

/** @typedef {{ count: number, games: Api.Summary[], faults: string[] }} Report */

/** Files go as bytes: the server works out their encoding. @param {Blob[]} sources @returns {Promise<Report>} */
async function importAll(sources) {
  /** @type {Map<string, Api.Summary>} */
  const games = new Map();
  const faults = [];
  for (const source of sources) {
    const from = source instanceof File ? `${source.name}: ` : "";
    try {
      if (source.size > MAX_MEGABYTES * 2 ** 20)
        throw new PlayerError(t("import.tooLarge", { size: MAX_MEGABYTES }));
      /** @type {Api.Imported} */
      const imported = await api("import", "POST", source);
      for (const { moves, position, legal, costly, ...summary } of imported.games)
        games.set(summary.id, summary);
      for (const { index, message } of imported.errors) {
        // Most of the server's messages name their game already.
        const named = /^game \d/.test(message);
        faults.push(from + (named ? message : t("import.fault", { number: index + 1, message })));
      }
    } catch (error) {
      faults.push(from + messageOf(error));
    }
  }
  return { count: games.size, games: [...games.values()].slice(0, ROWS), faults };
}

/** @type {View} */
export function view(_route, signal) {
  setTitle(t("import.title"));
  const place = currentPlace();
  const none = { count: 0, games: [], faults: [] };
  /** @type {Report} */
  let report = place.get("report", none);
  let busy = false;

  /** @param {Blob[]} sources */
  async function send(sources) {
    if (busy || !sources.length || !(await ensureName())) return;
    [busy, report] = [true, none];
    update(results);
    [report, busy] = [await importAll(sources), false];
    place.set("report", report);
    update(results);
  }

  function summary() {
    const { count, faults } = report;
    if (busy) return t("import.busy");
    return dotted(
      t("import.done", { count }),
      faults.length > 0 && t("import.refused", { count: faults.length }),
    );
  }
  const saveFaults = () => saveFile(new Blob([report.faults.join("\n")]), "hexhall-import-errors.txt");
  const results = h(
    "div.stack",
    { hidden: () => !busy && report === none },
    h("h2", { "aria-live": "polite" }, summary),
    each(
      h("div.faults"),
      () => [...report.faults.slice(0, ROWS).entries()],
      String,
      (fault) => h("p.fault", {}, fault()[1]),
    ),
    h(
      "div.row",
      { hidden: () => report.faults.length <= ROWS },
      () => t("import.moreFaults", { count: report.faults.length - ROWS }),
      h("button.small", { onclick: saveFaults }, t("import.saveFaults")),
    ),
    gameList(() => report.games),
    h(
      "p",
      { hidden: () => !report.count },
      () => report.count > ROWS && `${t("import.moreGames", { count: report.count - ROWS })} `,
      h("a", { href: "#history&imports" }, t("import.seeAll")),
    ),
  );

  return h(
    "div.page.medium",
    {},
    h("h1", {}, t("import.title")),
    h("p.lead", {}, t("import.lead")),
    form(
      "card stack",
      ({ text }) => send([new Blob([text])]),
      dropZone(send, signal),
      field(t("import.paste"), h("textarea", { name: "text", rows: 6, required: true, spellcheck: "false" })),
      h("button.primary", {}, t("import.action")),
    ),
    results,
  );
}

/** Takes files that are chosen, or dropped anywhere on the page. @param {(files: File[]) => void} take @param {AbortSignal} signal */
function dropZone(take, signal) {
  let over = false;
  const picker = h("input", { type: "file", multiple: true });
  picker.addEventListener("change", () => {
    take([...(picker.files ?? [])]);
    picker.value = "";
  });
  const zone = h("label.drop", { class: () => over && "over" }, picker, t("import.drop"));
  /** @param {DragEvent} event */
  const drag = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    over = event.type === "dragover";
    update(zone);
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, drag, { signal });
  }
  return zone;
}
