// Reading Chexs positions and moves. The rules stay with the server: this knows only where things lie.

export const FILES = "abcdefghiklmnopqr";

/** The corner of each army, by the number of armies. @type {Record<number, number[]>} */
export const CORNERS = {
  2: [0, 3],
  3: [0, 2, 4],
  4: [0, 1, 3, 4],
  5: [0, 1, 2, 3, 4],
  6: [0, 1, 2, 3, 4, 5],
};

/** Forward from each corner, as a change of file and of row. */
const FORWARD = ["0,-1", "1,-1", "1,0", "0,1", "-1,1", "-1,0"];

/** @param {Api.Position} position */
export const armiesOf = (position) => /** @type {Api.ChexsPosition} */ (position).armies;

/** Cells from the centre to a corner. @param {Api.Position} position */
export const radiusOf = (position) => (armiesOf(position).length > 3 ? 8 : 5);

/** @param {Api.Position} position @param {number} seat */
export const isOut = (position, seat) => armiesOf(position).every(({ owner }) => owner !== seat);

/** @param {string} move */
export function parts(move) {
  const [, from = "", to = "", promotion = ""] = /^([a-r]\d+)([a-r]\d+)([qrbn]?)$/.exec(move) ?? [];
  return { move, from, to, promotion: promotion.toUpperCase() };
}

/** @param {Api.Position} position @param {string} cell */
export function pieceAt(position, cell) {
  const army = armiesOf(position).findIndex(({ pieces }) => Object.hasOwn(pieces, cell));
  return army < 0 ? undefined : { army, letter: armiesOf(position)[army].pieces[cell] };
}

/** Armies that the move leaves alone are shared with `before`. @type {GameKind["advance"]} */
export function advance(_rules, before, moves, facts) {
  const { from, to, promotion } = parts(moves.at(-1) ?? "");
  const vacated = [from, to, ...(facts?.removed ?? [])];
  const armies = armiesOf(before).map((army, index) => {
    let { pieces } = army;
    if (vacated.some((cell) => Object.hasOwn(pieces, cell))) {
      pieces = Object.fromEntries(Object.entries(pieces).filter(([cell]) => !vacated.includes(cell)));
      if (army.pieces[from]) pieces[to] = /** @type {Api.Piece} */ (promotion || army.pieces[from]);
    }
    const status = facts?.armies?.[index];
    return status || pieces !== army.pieces ? { ...(status ?? army), pieces } : army;
  });
  return { armies };
}

/** @param {Api.Position} position @param {string} from @param {string} to */
function displacement(position, from, to) {
  const radius = radiusOf(position);
  const [start, end] = [from, to].map((cell) => {
    const q = FILES.indexOf(cell[0]) - radius;
    return { q, r: Math.min(radius, radius - q) + 1 - Number(cell.slice(1)) };
  });
  return [end.q - start.q, end.r - start.r];
}

/** What kind of pawn move leads between two cells, if any. @param {Api.Position} position @param {string} from @param {string} to */
export function pawnMove(position, from, to) {
  const piece = pieceAt(position, from);
  if (piece?.letter !== "P") return undefined;
  const corner = CORNERS[armiesOf(position).length][piece.army];
  const [q, r] = displacement(position, from, to);
  if (`${q},${r}` === FORWARD[corner]) return "step";
  if (`${q / 2},${r / 2}` === FORWARD[corner]) return "double";
  return [1, 5].some((turn) => `${q},${r}` === FORWARD[(corner + turn) % 6]) ? "capture" : undefined;
}

/** Whether a piece could go there on an empty board, which is all that can be asked of a premove. @param {Api.Position} position @param {string} from @param {string} to */
export function reaches(position, from, to) {
  const piece = pieceAt(position, from);
  if (!piece || from === to) return false;
  const [q, r] = displacement(position, from, to);
  const [least, middle] = [q, r, q + r].map(Math.abs).sort((a, b) => a - b);
  const [straight, diagonal] = [least === 0, least === middle];
  const pawn = pawnMove(position, from, to);
  return {
    K: straight && middle === 1,
    Q: straight || diagonal,
    R: straight,
    B: diagonal,
    N: least === 1 && middle === 2,
    P: pawn === "double" ? Boolean(armiesOf(position)[piece.army].unmoved?.includes(from)) : Boolean(pawn),
  }[piece.letter];
}
