// Games as rows, for the lobby, the history, profiles and imports.

import { dotted } from "../i18n/format.js";
import { t } from "../i18n/translate.js";
import { session } from "../net/session.js";
import { drawing, each, h } from "./dom.js";
import { href } from "./route.js";
import { ending, engineTag, freeSeats, gameDay, gameTitle, names, terms } from "./words.js";

/** @typedef {() => Api.Summary} Row */

/** @param {Api.Summary} game */
export const isMyTurn = (game) => game.status === "playing" && game.turn === session.seatIn(game);

/** @param {() => Api.Summary[]} games @param {(game: Row) => Child} aside What stands at a row's end. */
export const gameList = (games, aside = gameStatus) =>
  each(
    h("ul.games", { hidden: () => !games().length }),
    games,
    ({ id }) => id,
    (game) =>
      h(
        "li.game-row",
        { "data-kind": game().rules.kind, "data-row": game().id },
        h(
          "a",
          { href: href({ game: game().code }) },
          players(game),
          h("small", {}, dotted(gameTitle(game()), terms(game()))),
        ),
        h("div.aside", {}, aside(game)),
      ),
  );

/** @param {Row} game */
export function players(game) {
  const seated = () => names(game()).filter((_, seat) => game().seats[seat] ?? game().reserved[seat]);
  const between = game().seats.length === 2 ? ` ${t("list.versus")} ` : ", ";
  const isEngine = (/** @type {string} */ name) => game().seats[names(game()).indexOf(name)]?.engine;
  return drawing(h("strong"), seated, () =>
    seated().length
      ? seated().map((name, index) => [
          index > 0 && between,
          h("bdi", {}, name),
          isEngine(name) && [" ", engineTag()],
        ])
      : t("list.unnamed"),
  );
}

/** @param {Row} game @param {() => Words} note A second line. */
export function gameStatus(game, note = () => endNote(game())) {
  return h(
    "div",
    {},
    h("span", { class: () => isMyTurn(game()) && "tag turn" }, () => statusText(game())),
    h("small", {}, note),
  );
}

/** @param {Api.Summary} game */
function statusText(game) {
  if (isMyTurn(game)) return t("table.yourTurn");
  if (game.status === "waiting") return freeSeats(game);
  return game.status === "playing" ? t("table.toMove", { name: names(game)[game.turn ?? 0] }) : ending(game);
}

/** @param {Api.Summary} game */
const endNote = (game) =>
  (game.status === "finished" || game.status === "aborted") &&
  dotted(t("list.moves", { count: game.plies }), gameDay(game));
