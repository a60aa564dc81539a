import { s } from "../ui/dom.js";
import { COLOURS, figure, seatMark } from "./pieces.js";
import { disc, hexagon, label, ROOT3, rotate } from "./shapes.js";

const FILES = "abcdefghiklmnopqr";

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
export function standing(letter, index, army, marked) {
  const { owner } = army;
  const origin = { x: 0, y: 0 };
  const checkers = letter === "K" ? (army.checked_by ?? []) : [];
  return [
    checkers.length > 0 && s("polygon.check", { points: hexagon(origin, 0, 0.94) }),
    owner != null && owner !== index && disc(`plinth ${COLOURS[owner]}`, origin, 0.74),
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

/** Every piece of a position, kings last so that their flags lie on top. @param {Api.ChexsPosition} position @param {Map<string, Cell>} cells */
export function drawArmies({ armies }, cells) {
  return armies
    .flatMap((army, index) =>
      Object.entries(army.pieces).map(([name, letter]) => ({ army, index, name, letter })),
    )
    .sort((a, b) => Number(a.letter === "K") - Number(b.letter === "K"))
    .map(({ army, index, name, letter }) => {
      const { x, y } = cells.get(name) ?? { x: 0, y: 0 };
      return s(
        "g.piece",
        {
          transform: `translate(${x} ${y})`,
          "data-at": name,
          "data-piece": letter,
          "data-owner": army.owner,
        },
        standing(letter, index, army, armies.length > 2),
      );
    });
}

/** Where a piece may go. @param {Point} cell @param {"free" | "capture" | "costly"} kind */
export function target(cell, kind) {
  if (kind === "free") return disc("target", cell, 0.26);
  if (kind === "capture") return disc("target ring", cell, 0.76);
  return [disc("target costly", cell, 0.36), label("warning", cell, "!")];
}
