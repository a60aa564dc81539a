import { s } from "../ui/dom.js";
import { COLOURS } from "../ui/words.js";
import { armiesOf, FILES, parts, pieceAt } from "./chexs-position.js";
import { figure, seatMark } from "./pieces.js";
import { between, disc, hexagon, label, ORIGIN, points, ROOT3, rotate, toward } from "./shapes.js";

/**
 * An empty board with `corner` at the bottom. Corners count clockwise from the one at the foot of the middle file.
 * @param {number} radius Cells from the centre to a corner. @param {number} corner
 */
export function chexsGrid(radius, corner = 0) {
  /** @param {number} q The file, from the middle. @param {number} r Grows downward. */
  const at = (q, r) => rotate({ x: 1.5 * q, y: ROOT3 * (r + q / 2) }, -60 * corner);
  const [cells, marks] = [[], []].map(() => /** @type {(Cell & { shade: number })[]} */ ([]));
  for (let q = -radius; q <= radius; q++) {
    const [top, bottom] = [Math.max(-radius, -radius - q), Math.min(radius, radius - q)];
    const file = FILES[q + radius];
    marks.push({ name: file, shade: 0, ...at(q, bottom + 0.9) });
    for (let r = bottom; r >= top; r--) {
      const rank = String(bottom - r + 1);
      cells.push({ name: file + rank, shade: (((q - r) % 3) + 3) % 3, ...at(q, r) });
      if (q <= 0 && (q === -radius || r === top)) marks.push({ name: rank, shade: 0, ...at(q - 0.9, r) });
      if (q >= 0 && (q === radius || r === top))
        marks.push({ name: rank, shade: 0, ...at(q + 0.9, r - 0.9) });
    }
  }
  return {
    cells,
    // A king in the top cell needs room for its flag.
    extent: [...marks, { x: 0, y: -ROOT3 * radius - 0.95 }],
    board: s(
      "g",
      {},
      s(
        "g.rim",
        {},
        cells.map((cell) => s("polygon", { points: hexagon(cell, 0) })),
      ),
      cells.map((cell) =>
        s(`polygon.cell.shade-${cell.shade}`, { points: hexagon(cell, 0), "data-cell": cell.name }),
      ),
    ),
    coordinates: s(
      "g",
      { "aria-hidden": "true", "font-size": radius > 5 ? 0.56 : 0.42 },
      marks.map((mark) => label("coordinate", mark, mark.name)),
    ),
  };
}

/** A piece about the origin, with all that must be seen of its army. @param {string} letter @param {number} index @param {Api.ArmyPosition} army @param {boolean} marked */
export function pieceWithSigns(letter, index, army, marked) {
  const { owner } = army;
  const checkers = letter === "K" ? (army.checked_by ?? []) : [];
  return [
    checkers.length > 0 && s("polygon.check", { points: hexagon(ORIGIN, 0, 0.94) }),
    owner != null && owner !== index && disc(`owner-disc ${COLOURS[owner]}`, ORIGIN, 0.74),
    army.contested && s("path.hatch", { d: HATCH }),
    s("g", { class: owner == null && "abandoned" }, figure(letter, index)),
    owner == null && s("path.struck", { d: "M.36.34l.3.3m0-.3l-.3.3" }),
    owner != null && marked && seatMark(owner, { x: 0.54, y: 0.5 }, owner === index ? 0.23 : 0.3),
    checkers.length > 0 && checkFlag(checkers),
  ];
}

const HATCH = "M-.71-.09-.09-.71M-.66.26.26-.66M-.51.51.51-.51M-.26.66.66-.26M.09.71.71.09";

/** A flag above a king: an exclamation mark, then the marks of the seats that check it, in order. @param {number[]} checkers */
function checkFlag(checkers) {
  const width = 0.5 + 0.56 * checkers.length;
  const [left, y] = [-width / 2, -1.02];
  return [
    s("rect.flag", { x: left, y: y - 0.33, width, height: 0.66, rx: 0.33 }),
    label("alarm", { x: left + 0.26, y }, "!"),
    checkers.map((seat, index) => seatMark(seat, { x: left + 0.68 + 0.56 * index, y }, 0.22)),
  ];
}

/** Every piece of a position, kings last so that their flags lie on top. @param {Api.Position} position @param {Map<string, Cell>} cells */
export function drawArmies(position, cells) {
  const armies = armiesOf(position);
  return armies
    .flatMap((army, index) =>
      Object.entries(army.pieces).map(([name, letter]) => ({ army, index, name, letter })),
    )
    .sort((a, b) => Number(a.letter === "K") - Number(b.letter === "K"))
    .map(({ army, index, name, letter }) => {
      const { x, y } = cells.get(name) ?? ORIGIN;
      return s(
        "g.piece",
        {
          transform: `translate(${x} ${y})`,
          "data-at": name,
          "data-piece": letter,
          "data-owner": army.owner,
        },
        pieceWithSigns(letter, index, army, armies.length > 2),
      );
    });
}

/** Where a piece may go. @param {Point} cell @param {"free" | "capture" | "costly"} kind */
export function target(cell, kind) {
  if (kind === "free") return disc("target", cell, 0.26);
  if (kind === "capture") return disc("target ring", cell, 0.76);
  return [disc("target costly", cell, 0.36), label("warning", cell, "!")];
}

/** @param {string} kind @param {Cell} cell */
export const tint = (kind, cell) => s(`polygon.tint.${kind}`, { points: hexagon(cell, 0) });

/** @param {Point} cell */
export const captureMark = (cell) => s("polygon.capture", { points: hexagon(cell, 0, 0.9) });

/** A star behind the new piece. @param {Point} cell */
export function promotionMark(cell) {
  const rays = Array.from({ length: 24 }, (_, index) => toward(cell, 15 * index, index % 2 ? 0.62 : 0.86));
  return s("polygon.promotion", { points: points(rays) });
}

/** The taken pawn, crossed out where it stood. @param {Point} cell @param {number} army */
export const enPassantMark = ({ x, y }, army) =>
  s(
    "g.en-passant",
    { transform: `translate(${x} ${y})` },
    figure("P", army),
    s("path", { d: "M-.45-.45l.9.9m0-.9l-.9.9" }),
  );

/** In the colour of the seat that moved. @param {Point} from @param {Point} to @param {number} seat */
export function arrow(from, to, seat) {
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const [tip, neck] = [between(to, from, 0.5), between(to, from, 1.05)];
  const half = (/** @type {number} */ side) => [
    toward(from, angle + side, 0.09),
    toward(neck, angle + side, 0.09),
    toward(neck, angle + side, 0.32),
  ];
  return s(`polygon.arrow.${COLOURS[seat]}`, { points: points([...half(90), tip, ...half(-90).reverse()]) });
}

/** The marks of the latest moves. @param {Scene} scene @param {Map<string, Cell>} cells */
export function drawRecent({ recent, position }, cells) {
  return recent.map(({ move, seat = 0, captured }, index) => {
    const { from, to, promotion } = parts(move);
    const [start, end, taken] = [from, to, captured?.cell ?? ""].map((name) => cells.get(name));
    if (!start || !end) return null;
    return s(
      "g",
      { "data-move": move },
      index === recent.length - 1 && [tint("moved", start), tint("moved", end)],
      captured && captureMark(end),
      captured &&
        taken &&
        taken !== end &&
        !pieceAt(position, taken.name) &&
        enPassantMark(taken, captured.army),
      promotion && promotionMark(end),
      armiesOf(position).length > 2 && start !== end && arrow(start, end, seat),
    );
  });
}

/** A move that is chosen but not sent. @param {Scene} scene @param {Map<string, Cell>} cells */
export function drawPlanned({ planned, position }, cells) {
  const { from, to, promotion } = parts(planned?.move ?? "");
  const [piece, start, end] = [pieceAt(position, from), cells.get(from), cells.get(to)];
  if (!piece || !start || !end) return null;
  return [
    [start, end].map((cell) => tint(planned?.waitsFor === "turn" ? "premove" : "selected", cell)),
    s(
      "g",
      { transform: `translate(${end.x} ${end.y})`, "data-at": to },
      figure(promotion || piece.letter, piece.army),
    ),
  ];
}
