// Games as rows, for the lobby, the history, profiles and imports.

import { api } from "../net/api.js";
import { session } from "../net/session.js";
import { h } from "./dom.js";
import { complain } from "./notify.js";
import { href } from "./route.js";
import { count, day, ending, gameTitle, names, terms } from "./words.js";

/** @param {Api.Summary} game @param {Child} [aside] Stands in for the game's status. */
export function gameRow(game, aside) {
  const players = game.seats.flatMap((player) => (player ? [h("bdi", {}, player.name)] : []));
  const between = game.seats.length === 2 ? " vs " : ", ";
  return h(
    "li.game-row",
    { "data-kind": game.rules.kind },
    h(
      "a",
      { href: href({ game: game.code }) },
      h(
        "strong",
        {},
        players.length ? players.map((name, index) => [index > 0 && between, name]) : "Unnamed players",
      ),
      h("small", {}, `${gameTitle(game)} · ${terms(game)}`),
    ),
    h("div.aside", {}, aside ?? status(game)),
  );
}

/** @param {Api.Summary} game */
export const freeSeats = (game) => `${count(game.seats.filter((player) => !player).length, "seat")} free`;

/** @param {Api.Summary} game */
export const isMyTurn = (game) => game.status === "playing" && game.turn === session.seatIn(game);

/** @param {Api.Summary} game */
function status(game) {
  if (isMyTurn(game)) return h("span.tag.turn", {}, "Your turn");
  if (game.status === "waiting") return freeSeats(game);
  if (game.status === "playing") return `${names(game)[game.turn ?? 0]} to move`;
  const when = day(game.started_at ?? game.created_at);
  return h("div", {}, ending(game), h("small", {}, `${count(game.plies, "move")} · ${when}`));
}

/** The games that match `filters`, a page at a time. @param {Record<string, string>} filters */
export async function pagedGames(filters) {
  const rows = h("ul.games");
  const more = h("button", { onclick: () => load().catch(complain) }, "Show more");
  const query = new URLSearchParams({ ...filters, limit: "25" });
  async function load() {
    more.disabled = true;
    try {
      /** @type {Api.GamePage} */
      const page = await api(`games?${query}`);
      rows.append(...page.games.map((game) => gameRow(game)));
      query.set("cursor", page.next ?? "");
      more.hidden = !page.next;
    } finally {
      more.disabled = false;
    }
  }
  await load();
  return rows.firstChild ? h("div.stack", {}, rows, more) : h("p.empty", {}, "No games found.");
}
