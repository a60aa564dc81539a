// The games that the viewer has been removed from, where a seat is no longer offered.

import { session } from "../net/session.js";
import { storage } from "../net/storage.js";

const KEPT = 20;

const kicks = () => storage.get("kicks", /** @type {string[]} */ ([]));
const keyOf = (/** @type {Api.Summary} */ game) => `${game.id} ${session.player?.id}`;

/** @param {Api.Summary} game */
export const wasKicked = (game) => kicks().includes(keyOf(game));

/** @param {Api.Summary} game */
export const noteKick = (game) => storage.set("kicks", [...kicks(), keyOf(game)].slice(-KEPT));
