// A Hex position follows from its record, so the client works it out by itself.

/** @param {Api.Position} position */
export const asHex = (position) => /** @type {Api.HexPosition} */ (position);

/** @param {Api.Rules} rules */
export const optionsOf = (rules) => ({
  size: 11,
  swap: "pieces",
  pass: false,
  ...(rules.kind === "hex" && rules),
});

/** @param {number} column From 0: a to z, then aa. @returns {string} */
export const letters = (column) =>
  (column >= 26 ? letters(Math.floor(column / 26) - 1) : "") + String.fromCharCode(97 + (column % 26));

/** The cell across the long diagonal, where a swap puts the first stone. @param {string} name */
export function mirror(name) {
  const [, word = "", row = ""] = /^([a-z]+)(\d+)$/.exec(name) ?? [];
  const column = [...word].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
  return letters(Number(row) - 1) + column;
}

/** @param {Api.Position} position @param {number | null} seat */
export const colourOf = (position, seat) => (seat === asHex(position).red_seat ? "red" : "blue");

/** @param {Api.Position} position @param {string} cell */
export const stoneOn = (position, cell) =>
  /** @type {const} */ (["red", "blue"]).find((colour) => asHex(position)[colour].includes(cell));

/** @param {Api.Rules} rules @param {string[]} moves @returns {Api.HexPosition} */
export function replay(rules, moves) {
  const { swap } = optionsOf(rules);
  /** @type {Api.HexPosition} */
  const position = { red: [], blue: [], red_seat: 0, can_swap: false };
  for (const [ply, move] of moves.entries()) {
    if (move === "swap" && swap === "sides") position.red_seat = 1;
    else if (move === "swap") position.blue = position.red.splice(0).map(mirror);
    else if (/^[a-z]+\d+$/.test(move)) position[colourOf(position, ply % 2)].push(move);
  }
  position.can_swap = swap !== "none" && moves.length === 1 && position.red.length === 1;
  return position;
}
