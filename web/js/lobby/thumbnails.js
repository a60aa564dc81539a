// Small live boards of games that are being played.

import { replay } from "../board/hex-position.js";
import { thumbnail } from "../board/pictures.js";
import { dotted } from "../i18n/format.js";
import { api } from "../net/api.js";
import { followGame } from "../net/follow.js";
import { drawing, each, h, onChange, update } from "../ui/dom.js";
import { players } from "../ui/game-list.js";
import { href } from "../ui/route.js";
import { gameTitle, terms } from "../ui/words.js";

/** @param {() => Api.Summary[]} games @param {AbortSignal} signal */
export function thumbnails(games, signal) {
  /** @type {Map<string, AbortController>} */
  const following = new Map();
  const ids = () => games().map(({ id }) => id);
  /** @param {string[]} kept */
  function unfollowAllBut(kept) {
    for (const [id, controller] of following) {
      if (kept.includes(id)) continue;
      controller.abort();
      following.delete(id);
    }
  }
  signal.addEventListener("abort", () => unfollowAllBut([]));

  const el = h("ul.thumbnails", { hidden: () => !games().length });
  onChange(el, ids, () => unfollowAllBut(ids()));
  return each(
    el,
    games,
    ({ id }) => id,
    (game) => {
      const controller = new AbortController();
      following.set(game().id, controller);
      const caption = [players(game), h("small", {}, dotted(gameTitle(game()), terms(game())))];
      return h(
        "li",
        {},
        h("a", { href: href({ game: game().code }) }, liveBoard(game().id, controller.signal), caption),
      );
    },
  );
}

/** @param {string} id @param {AbortSignal} signal */
function liveBoard(id, signal) {
  /** @type {Api.State | undefined} */
  let state;
  const el = drawing(
    h("div.thumbnail"),
    () => state?.position,
    () => state && thumbnail(state),
  );
  /** @param {Api.State} next */
  const show = (next) => {
    state = next;
    update(el);
  };
  /** @param {Api.Message} message */
  function receive(message) {
    if ("state" in message) show(message.state);
    else if (message.type === "moved" && state) {
      const moves = [...state.moves.slice(0, message.ply), message.move];
      show({ ...state, moves, position: message.position ?? replay(state.rules, moves) });
    }
  }
  // A private server sends no events until there is a name, and the board then stands still.
  followGame(id, signal, receive, () => api(`games/${id}`).then(show, () => {}));
  return el;
}
