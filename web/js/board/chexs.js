// Chexs, as a GameKind.

import { seatBadge } from "./pieces.js";

export { createBoard } from "./chexs-board.js";
export { explain } from "./chexs-moves.js";
export { advance, isOut } from "./chexs-position.js";
export { side } from "./chexs-words.js";

export const record = "pgn";

/** @type {GameKind["allows"]} */
export const allows = ({ legal }, move) => Boolean(legal?.includes(move));

/** @type {GameKind["mark"]} */
export const mark = (_position, seat) => seatBadge(seat);
