import { call } from "../net/api.js";
import { dialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { href } from "../ui/route.js";
import { download } from "../ui/share.js";
import { day, gameTitle, terms } from "../ui/words.js";

/** @type {Record<string, string>} */
const SWAPS = { pieces: "Swap allowed", sides: "Swap changes sides", none: "No swap" };

/** What game this is, its rules and its downloads. @param {import("./table.js").Table} table @param {import("./review.js").Review} review @returns {Panel} */
export function aboutPanel(table, review) {
  const el = h("section.about");
  const { id, code, rules } = table.state;
  const { record } = table.kind;

  async function downloads() {
    const hexworld =
      rules.kind === "hex"
        ? await call(`games/${id}/hexworld`).then(
            (answer) => answer.text(),
            () => "",
          )
        : "";
    /** @param {string} label @param {string} path @param {string} extension */
    const file = (label, path, extension) =>
      h("button", { onclick: () => download(`games/${id}${path}`, `hexhall-${code}.${extension}`) }, label);
    dialog("Download", (close) => [
      file(`Record (${record.toUpperCase()})`, `/${record}`, record),
      file("Picture of this position (SVG)", `/svg?ply=${review.at}`, "svg"),
      file("Data (JSON)", "", "json"),
      hexworld.startsWith("https://") &&
        h("a.button", { href: hexworld.trim(), target: "_blank" }, "Open in HexWorld"),
      h("button.quiet", { onclick: () => close(null) }, "Close"),
    ]);
  }

  return {
    el,
    update() {
      const { state } = table;
      const options =
        rules.kind === "hex"
          ? [SWAPS[rules.swap ?? "pieces"], rules.pass && "Passing allowed"]
          : [rules.setup && "Custom start"];
      redraw(el, [state.status, state.started_at], () => [
        h("h1", {}, gameTitle(state)),
        h("p.muted", {}, [terms(state), ...options].filter(Boolean).join(" · ")),
        h("p.muted", {}, h("code", {}, code), ` · ${day(state.started_at ?? state.created_at)}`),
        h(
          "div.row",
          {},
          // In a tab of its own, so that the player stays at the table.
          h("a.button.small", { href: href({ rules: rules.kind }), target: "_blank" }, "How to play"),
          state.status !== "waiting" && h("button.small", { onclick: downloads }, "Download"),
        ),
      ]);
    },
  };
}
