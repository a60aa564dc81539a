// A move is stored until the server has answered it, so that it outlives a reload or a closed tab.

import { connection } from "./connection.js";
import { session } from "./session.js";
import { storage } from "./storage.js";

/** @typedef {{ type: "move", game: string, move: string, ply: number, seq: number, confirm: boolean }} MoveRequest */
/** @typedef {{ player?: string | null, request: MoveRequest }} Unsent */

const stored = () => storage.get("unsent-moves", /** @type {Unsent[]} */ ([]));

/** The viewer's moves that have had no answer. */
export const unsentMoves = () =>
  stored().flatMap(({ player, request }) => (player === session.player?.id ? [request] : []));

/** Sending one twice is safe, by its `ply` and `seq`. @param {MoveRequest} request */
export async function sendMove(request) {
  const others = stored().filter((other) => other.request.game !== request.game);
  storage.set("unsent-moves", [...others, { player: session.player?.id, request }]);
  try {
    await connection.request(request);
  } finally {
    const left = stored().filter((other) => JSON.stringify(other.request) !== JSON.stringify(request));
    storage.set("unsent-moves", left);
  }
}
