import { api } from "../net/api.js";
import { fill, h, setTitle } from "../ui/dom.js";
import { field, form } from "../ui/form.js";
import { gameRow } from "../ui/game-list.js";
import { ensureName } from "../ui/name.js";
import { messageOf } from "../ui/notify.js";
import { count } from "../ui/words.js";

const MAX_BYTES = 8 * 1024 * 1024;
const ROWS = 100;

/** @type {View} */
export function view(_route, signal) {
  setTitle("Import");
  const report = h("div.stack", { "aria-live": "polite" });

  /** Files go as bytes: the server works out their encoding. @param {Blob[]} sources */
  async function send(sources) {
    if (!sources.length || !(await ensureName())) return;
    fill(report, h("p.muted", {}, "Importing…"));
    const [games, faults] = [/** @type {Api.State[]} */ ([]), /** @type {string[]} */ ([])];
    for (const source of sources) {
      const from = source instanceof File ? `${source.name}: ` : "";
      try {
        if (source.size > MAX_BYTES) throw new Error("larger than 8 MB");
        /** @type {Api.Imported} */
        const imported = await api("import", "POST", source);
        for (const game of imported.games) games.push(game);
        for (const { index, message } of imported.errors) faults.push(`${from}game ${index + 1}: ${message}`);
      } catch (error) {
        faults.push(from + messageOf(error));
      }
    }
    fill(
      report,
      h(
        "h2",
        {},
        `${count(games.length, "game")} imported${faults.length ? `, ${faults.length} refused` : ""}`,
      ),
      faults.slice(0, ROWS).map((text) => h("p.fault", {}, text)),
      games.length > 0 &&
        h(
          "ul.games",
          {},
          games.slice(0, ROWS).map((game) => gameRow(game)),
        ),
      games.length > ROWS && h("a", { href: "#history&source=imported" }, "See them all in the history"),
    );
  }

  const picker = h("input", { type: "file", multiple: true });
  picker.addEventListener("change", () => {
    send([...(picker.files ?? [])]);
    picker.value = "";
  });
  const zone = h("label.drop", {}, picker, h("strong", {}, "Drop files here"), " or choose them");
  /** @param {DragEvent} event */
  const drag = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") send([...event.dataTransfer.files]);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    addEventListener(type, drag, { signal });

  return h(
    "div.page.medium",
    {},
    h("h1", {}, "Import games"),
    h(
      "p.lead",
      {},
      "SGF from HexGui, Little Golem or PlayHex, a HexWorld or trmph link, a list of moves, or Hexhall’s own exports.",
    ),
    form(
      "card stack",
      ({ text }) => send([new Blob([text])]),
      zone,
      field(
        "Or paste a record or a link",
        h("textarea", { name: "text", rows: 6, required: true, spellcheck: "false" }),
      ),
      h("button.primary", {}, "Import"),
    ),
    report,
  );
}
