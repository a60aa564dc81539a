import { Refusal } from "../net/api.js";
import { session } from "../net/session.js";
import { h, setTitle } from "../ui/dom.js";
import { checkbox, field, form, select } from "../ui/form.js";
import { pagedGames } from "../ui/game-list.js";
import { messageOf } from "../ui/notify.js";
import { go } from "../ui/route.js";
import { download } from "../ui/share.js";
import { KINDS } from "../ui/words.js";

const COMMON = ["player", "kind", "status"];
const RARE = ["opponent", "winner", "source", "rated", "size", "seats", "since", "until"];
const STATUSES = { finished: "Finished", playing: "Being played", waiting: "Waiting", aborted: "Called off" };

/** @type {SlowView} */
export async function view(route) {
  const filters = Object.fromEntries(
    [...route].filter(([name, value]) => value && [...COMMON, ...RARE].includes(name)),
  );
  if (route.has("mine") && session.player?.id) filters.player = session.player.id;
  const games = await pagedGames(filters).catch((error) => {
    if (error instanceof Refusal && error.code === "bad_request") return h("p.fault", {}, messageOf(error));
    throw error;
  });
  setTitle("History");

  /** @param {string} label @param {string} name @param {Attributes} attributes */
  const input = (label, name, attributes = {}) =>
    field(label, h("input", { name, value: route.get(name), ...attributes }));
  /** @param {string} label @param {string} name @param {Record<string, string>} options */
  const choice = (label, name, options) =>
    field(label, select(name, { "": "Any", ...options }, route.get(name)));
  /** @param {Record<string, string>} values */
  const apply = (values) =>
    go({ history: "", ...Object.fromEntries(Object.entries(values).filter(([, value]) => value)) });

  return h(
    "div.page",
    {},
    h(
      "header.row.apart",
      {},
      h("h1", {}, "History"),
      h(
        "div.row",
        {},
        h("a.button", { href: "#import" }, "Import"),
        h(
          "button",
          { onclick: () => download(`export?${new URLSearchParams(filters)}`, "hexhall.ndjson") },
          "Export",
        ),
      ),
    ),
    form(
      "card stack",
      apply,
      h(
        "div.filters",
        {},
        input("Player", "player"),
        choice("Game", "kind", KINDS),
        choice("Status", "status", STATUSES),
      ),
      h(
        "details",
        { open: RARE.some((name) => name in filters) },
        h("summary", {}, "More filters"),
        h(
          "div.filters",
          {},
          input("Opponent", "opponent"),
          input("Winner", "winner"),
          choice("Source", "source", { played: "Played here", imported: "Imported" }),
          choice("Rated", "rated", { true: "Rated", false: "Not rated" }),
          input("Hex board size", "size", { type: "number", min: 1, max: 53 }),
          input("Seats", "seats", { type: "number", min: 2, max: 6 }),
          input("Since", "since", { type: "date" }),
          input("Until", "until", { type: "date" }),
        ),
      ),
      h(
        "div.row",
        {},
        h("button.primary", {}, "Filter"),
        session.player && checkbox("mine", "Only my games", route.has("mine")),
      ),
    ),
    games,
  );
}
