import { dotted } from "../i18n/format.js";
import { t } from "../i18n/translate.js";
import { api } from "../net/api.js";
import { routeOfFile } from "../study/files.js";
import { routeTo } from "../study/link.js";
import { each, h, setTitle, update } from "../ui/dom.js";
import { messageOf, PlayerError } from "../ui/errors.js";
import { checkbox, field, form } from "../ui/form.js";
import { gameList } from "../ui/game-list.js";
import { ensureName } from "../ui/name.js";
import { currentPlace } from "../ui/place.js";
import { href } from "../ui/route.js";
import { saveFile } from "../ui/share.js";

const MAX_MEGABYTES = 8;
const ROWS = 100;

/** @typedef {{ count: number, known: number, games: Api.Summary[], more: number, faults: string[], boards?: string[] }} Report `boards` has a link for each fault that is a position. */

/**
 * Files go as bytes: the server works out their encoding.
 * @param {Blob[]} sources @param {Schemas["Visibility"]} visibility @returns {Promise<Report>}
 */
async function importAll(sources, visibility) {
  /** @type {Map<string, Api.Summary>} */
  const games = new Map();
  const faults = [];
  /** @type {string[]} */
  const boards = [];
  let [count, known] = [0, 0];
  for (const source of sources) {
    const from = source instanceof File ? `${source.name}: ` : "";
    try {
      if (source.size > MAX_MEGABYTES * 2 ** 20)
        throw new PlayerError(t("import.tooLarge", { size: MAX_MEGABYTES }));
      /** @type {Api.Imported} */
      const imported = await api(`import?visibility=${visibility}`, "POST", source);
      for (const {
        moves,
        position,
        legal,
        costly,
        comments,
        variations,
        info,
        ...summary
      } of imported.games) {
        if (summary.new) count++;
        else known++;
        games.set(summary.id, summary);
      }
      for (const { index, message, position } of imported.errors) {
        if (position && faults.length < ROWS) {
          // A file of one record is read again, for its comments and variations.
          const isAlone = imported.games.length + imported.errors.length === 1;
          const stones = () => routeTo({ ...position, preset: position.moves?.length });
          boards[faults.length] = href(await (isAlone ? routeOfFile(source).catch(stones) : stones()));
        }
        // Most of the server's messages name their game already.
        const named = /^game \d/.test(message);
        faults.push(from + (named ? message : t("import.fault", { number: index + 1, message })));
      }
    } catch (error) {
      faults.push(from + messageOf(error));
    }
  }
  return { count, known, games: [...games.values()].slice(0, ROWS), more: games.size - ROWS, faults, boards };
}

/** @type {View} */
export function view(_route, signal) {
  setTitle(t("import.title"));
  const place = currentPlace();
  const none = { count: 0, known: 0, games: [], more: 0, faults: [] };
  /** @type {Report} */
  let report = place.get("report", none);
  let busy = false;
  const unlisted = checkbox("unlisted", t("new.unlisted"), false);

  /** @param {Blob[]} sources */
  async function send(sources) {
    if (busy || !sources.length || !(await ensureName())) return;
    [busy, report] = [true, none];
    update(results);
    const visibility = unlisted.querySelector(":checked") ? "unlisted" : "public";
    [report, busy] = [await importAll(sources, visibility), false];
    place.set("report", report);
    update(results);
  }

  function summary() {
    const { count, known, faults } = report;
    if (busy) return t("import.busy");
    return dotted(
      t("import.done", { count }),
      known > 0 && t("import.known", { count: known }),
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
      (fault) => {
        const board = () => report.boards?.[fault()[0]];
        return h("p.fault", {}, fault()[1], " ", board() && h("a", { href: board }, t("study.position")));
      },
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
      { hidden: () => !report.games.length },
      () => report.more > 0 && `${t("import.moreGames", { count: report.more })} `,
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
      unlisted,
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
