// One game, from its empty seats to its replay.

import { loadKind } from "../board/kinds.js";
import { sentences } from "../i18n/format.js";
import { t } from "../i18n/translate.js";
import { api } from "../net/api.js";
import { inbox } from "../net/inbox.js";
import { loadModule } from "../net/modules.js";
import { session } from "../net/session.js";
import { staff } from "../net/staff.js";
import { aboutPanel } from "../table/about.js";
import { actionsPanel } from "../table/actions.js";
import { announceChange } from "../table/announcements.js";
import { chatPanel } from "../table/chat.js";
import { controls } from "../table/controls.js";
import { noteKick } from "../table/kicks.js";
import { backButton, moveBar } from "../table/move-bar.js";
import { MoveInput } from "../table/move-input.js";
import { movesPanel } from "../table/moves.js";
import { OfferSlot } from "../table/offers.js";
import { Playback } from "../table/playback.js";
import { sceneOf } from "../table/scene.js";
import { seatingPanel } from "../table/seating.js";
import { seatsPanel } from "../table/seats.js";
import { statusPanel } from "../table/status.js";
import { Table } from "../table/table.js";
import { h, onChange, setTitle, update } from "../ui/dom.js";
import { goToNextGame, suspendAlerts } from "../ui/game-alerts.js";
import { announce } from "../ui/notify.js";
import { preferences } from "../ui/preferences.js";
import { go, replace, refresh as showAnew } from "../ui/route.js";
import { gameTitle, isSlow } from "../ui/words.js";
import { deletedPage } from "./failure.js";

/** Browsers limit how often the URL may change, and a held key would pass that limit. */
const URL_DELAY_MS = 150;

/** @type {SlowView} */
export async function view(route, signal) {
  /** @type {Api.State} */
  const state = await api(`games/${encodeURIComponent(route.get("game")?.trim() || "-")}`);
  const hasNotes = state.info?.comment || state.comments || state.variations;
  const [kind, notes, plans, openings] = await Promise.all([
    loadKind(state.rules.kind),
    hasNotes ? loadModule(import("../table/record-notes.js")) : undefined,
    isSlow(state.clock) && !state.ended_at ? loadModule(import("../table/plans.js")) : undefined,
    state.rules.kind === "hex" ? loadModule(import("../table/openings.js")) : undefined,
  ]);
  signal.throwIfAborted();
  const page = createPage(new Table(state, kind, signal), route);
  const { table, playback, input, offers, board } = page;
  suspendAlerts(() => table.state, signal);
  inbox.readWhileShown(({ kind, game }) => game === state.id && kind !== "report", signal);
  if (state.tournament) goToNextGame(state.tournament, () => !table.playing, signal);

  const chat = chatPanel(page);
  const el = h(
    "div.table",
    { "data-kind": state.rules.kind, "data-seats": state.seats.length },
    h(
      "div.side.players",
      {},
      statusPanel(page),
      seatsPanel(page),
      actionsPanel(page),
      plans?.plansPanel(page),
      seatingPanel(page),
      notes?.recordNotesPanel(page),
      movesPanel(page),
      openings?.openingsPanel(page),
    ),
    h(
      "div.centre",
      {},
      h("div.board-area", {}, board.surface.el, backButton(page)),
      h("div.under", {}, moveBar(page), controls(page, chat)),
    ),
    h("div.side.talk", {}, aboutPanel(page), chat),
  );
  const title = () => (table.myTurn ? `● ${t("table.yourTurn")}` : gameTitle(state));
  onChange(el, title, () => setTitle(title()));

  function refresh() {
    page.scene = sceneOf(table, playback, input.planned);
    update(el);
  }
  session.addEventListener("change", refresh, { signal });
  staff.addEventListener("change", refresh, { signal });
  preferences.addEventListener("change", refresh, { signal });
  matchMedia("(orientation: portrait)").addEventListener("change", refresh, { signal });

  table.onchange = (change) => {
    if (table.deleted) return el.replaceWith(deletedPage());
    if (change) react(page, change);
    offers.follow();
    input.follow(change);
    refresh();
    if (change) announceChange(table, change, chat);
  };

  let [spoken, saving] = [String(playback.moves), 0];
  playback.onchange = () => {
    const moved = spoken !== String(playback.moves);
    spoken = String(playback.moves);
    if (moved) input.leavePosition();
    refresh();
    if (moved) announce(positionText(page.scene));
    clearTimeout(saving);
    const here = location.hash;
    saving = setTimeout(() => {
      if (!signal.aborted && location.hash === here) replace({ game: state.code, ...playback.route });
    }, URL_DELAY_MS);
  };
  return el;
}

/** @param {Table} table @param {URLSearchParams} route @returns {TablePage} */
function createPage(table, route) {
  const playback = new Playback(table, route);
  const input = new MoveInput(() => page);
  const parts = {
    table,
    playback,
    input,
    offers: new OfferSlot(table),
    scene: sceneOf(table, playback, null),
  };
  const board = table.kind.createBoard(table.state.rules, () => parts.scene, {
    choose: (move, aim, confirmed) => input.choose(move, aim, confirmed),
    cancel: () => input.cancel(),
  });
  /** @type {TablePage} */
  const page = Object.assign(parts, { board });
  return page;
}

/** What a change of the game means for the page, besides showing it. @param {TablePage} page @param {import("../table/table.js").Change} change */
function react({ table, playback, board, input }, { cause, before, rewound }) {
  const { status, next } = table.state;
  // A line that is being planned starts from a position that is gone.
  const outdated =
    table.planning && (rewound || table.over || before.moves.length !== table.state.moves.length);
  if (outdated) [table.planning, input.planned] = [false, null];
  if (rewound || outdated) playback.toLatest();
  else if (cause.type === "state" || status !== before.status) playback.retry();
  // On a phone the seating panel lay over the board.
  if (before.status === "waiting" && status === "playing") board.surface.unsettle();
  if (cause.type === "left" && cause.kicked && cause.player.id === session.player?.id) noteKick(table.state);
  // A watcher who has taken over a seat needs a player's page.
  if (before.status === "playing" && session.seatIn(before) < 0 && table.seat >= 0) showAnew();
  if (next && !before.next && table.seat >= 0) go({ game: next });
}

/** @param {Scene} scene */
function positionText({ moves, recent }) {
  const last = recent.at(-1);
  if (!last) return t("playback.start");
  return sentences(
    t("playback.move", { number: moves.length }),
    last.text,
    ...last.notes.map(({ text }) => text),
  );
}
