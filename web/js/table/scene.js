// Works out what the board shows.

import { preferences } from "../ui/preferences.js";

/**
 * @param {import("./table.js").Table} table @param {import("./playback.js").Playback} playback @param {Scene["planned"]} planned
 * @returns {Scene}
 */
export function sceneOf(table, playback, planned) {
  const common = { seat: table.seat, names: table.names, moves: playback.moves };
  if (playback.latest && !table.over && !table.planning) return { ...common, planned, ...live(table) };

  const { position, turn, legal, costly, result = null } = playback.frame;
  const shownResult = playback.latest ? table.state.result : result;
  const isPlanning = table.planning && playback.at === table.state.moves.length;
  const canTry = (table.reviewable || isPlanning) && turn !== null && !shownResult?.path;
  const last = playback.tried.length
    ? playback.triedEntry(playback.tried.length - 1)
    : playback.at > 0 && table.timeline.entry(playback.at - 1);
  return {
    ...common,
    position,
    turn,
    legal: legal ?? [],
    costly: costly ?? {},
    result: shownResult,
    recent: last ? [last] : [],
    input: canTry ? "move" : null,
    planned: canTry ? planned : null,
  };
}

/** @param {import("./table.js").Table} table */
function live(table) {
  const { state, kind, pending, seat, names } = table;
  const { position, turn } = state;
  const canPremove = table.playing && preferences.get("premoves");
  /** @type {Scene["input"]} */
  const input = table.myTurn ? "move" : canPremove ? "premove" : null;
  const now = { turn, input, legal: state.legal ?? [], costly: state.costly ?? {}, result: null };
  if (!pending) return { ...now, position, recent: sinceOwnMove(table) };
  const moves = [...state.moves, pending];
  const entry = kind.explain(pending, seat, names, () => [{ position, turn }]);
  return { ...now, moves, position: kind.advance(state.rules, position, moves), recent: [entry] };
}

/** The entries since the viewer's last, or that one if it is the latest. A watcher gets the last round. @param {import("./table.js").Table} table */
function sinceOwnMove({ state, timeline, seat, playing, remaining }) {
  const count = state.moves.length;
  const first = playing ? timeline.lastPlyOf(seat) + 1 : count - remaining.length + 1;
  const from = Math.max(0, Math.min(first, count - 1), count - 2 * state.seats.length);
  return state.moves.slice(from).map((_, index) => timeline.entry(from + index));
}
