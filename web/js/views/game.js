// One game, from its empty seats to its replay.

import { api } from "../net/api.js";
import { aboutPanel } from "../table/about.js";
import { actionsPanel } from "../table/actions.js";
import { chatPanel } from "../table/chat.js";
import { controls } from "../table/controls.js";
import { herald } from "../table/herald.js";
import { movesPanel, moveText } from "../table/moves.js";
import { openingsPanel } from "../table/openings.js";
import { Review } from "../table/review.js";
import { seatsPanel } from "../table/seats.js";
import { statusPanel } from "../table/status.js";
import { Table } from "../table/table.js";
import { h, setTitle } from "../ui/dom.js";
import { announce, toast } from "../ui/notify.js";
import { go, replace } from "../ui/route.js";
import { gameTitle } from "../ui/words.js";

/** @type {Record<Api.Rules["kind"], () => Promise<GameKind>>} */
const KINDS = { hex: () => import("../board/hex.js"), chexs: () => import("../board/chexs.js") };

/** @type {SlowView} */
export async function view(route, signal) {
  /** @type {Api.State} */
  const state = await api(`games/${encodeURIComponent(route.get("game")?.trim() || "-")}`);
  const kind = await KINDS[state.rules.kind]();
  signal.throwIfAborted();
  const table = new Table(state, kind, signal);
  const review = new Review(table, route);
  let scene = review.scene();

  const board = kind.createBoard(state.rules, (move, confirmed) => {
    if (table.over) review.try(move);
    else if (review.latest) table.play(move, confirmed);
    else toast("Go back to the game to move.", "fault");
  });
  const status = statusPanel(table, review, () => scene);
  const seats = seatsPanel(table, () => scene);
  const [actions, moves] = [actionsPanel(table), movesPanel(table, review)];
  const openings = openingsPanel(table, review, () => scene);
  const [about, chat] = [aboutPanel(table, review), chatPanel(table)];

  function update() {
    scene = review.scene();
    board.show(scene);
    for (const panel of [status, seats, actions, moves, openings, about, chat]) panel.update();
    setTitle(table.myTurn ? "● Your turn" : gameTitle(table.state));
  }

  table.onchange = (cause, before) => {
    update();
    if (cause && before) herald(table, cause, before, chat.note);
    if (table.state.next && before && !before.next && table.seat >= 0) go({ game: table.state.next });
  };

  let [spoken, saving] = [String(scene.moves), 0];
  review.onchange = () => {
    update();
    if (spoken !== String(scene.moves)) {
      spoken = String(scene.moves);
      const last = scene.moves.at(-1);
      announce(last ? `Move ${scene.moves.length}: ${moveText(last)}.` : "The starting position.");
    }
    // Browsers limit how often the URL may change, and a held key would pass that limit.
    clearTimeout(saving);
    const here = location.hash;
    saving = setTimeout(() => {
      if (!signal.aborted && location.hash === here) replace({ game: state.code, ...review.route });
    }, 150);
  };
  update();

  return h(
    "div.table",
    { "data-kind": state.rules.kind },
    h("div.side.players", {}, status.el, seats.el, actions.el, moves.el, openings.el),
    h("div.stage", {}, board.el, h("div.under", {}, board.extras, controls(board, review, chat.el, signal))),
    h("div.side.talk", {}, about.el, chat.el),
  );
}
