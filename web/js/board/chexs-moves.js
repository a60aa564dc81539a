// What a Chexs move did, told from the positions before and after it.

import { list, sentences } from "../i18n/format.js";
import { t, tOf } from "../i18n/translate.js";
import { colourName } from "../ui/words.js";
import { armiesOf, isOut, parts, pieceAt } from "./chexs-position.js";
import { departure } from "./departure.js";

/** @type {GameKind["explain"]} */
export function explain(move, seat, names, frames) {
  const [before, after] = frames();
  const left = departure(move, names);
  const entry = left ?? step(move, seat, names, before?.position, after?.position);
  if (!before || !after) return entry;
  const [handovers, checks] = [handed(before, after, names), checked(before, after, names)];
  const out = names.flatMap((name, other) =>
    other !== left?.seat && isOut(after.position, other) && !isOut(before.position, other)
      ? { text: t("chexs.out", { name }) }
      : [],
  );
  const skips = skipped(before, after, Boolean(left)).map((other) => ({
    text: t("chexs.skipped", { name: names[other] }),
    major: true,
  }));
  const sign = left ? "" : handovers.length ? "#" : checks.length ? "+" : "";
  return {
    ...entry,
    label: entry.label + sign,
    notes: [...entry.notes, ...handovers, ...out, ...checks, ...skips],
  };
}

/**
 * @param {string} move @param {number | undefined} seat @param {string[]} names
 * @param {Api.Position} [before] @param {Api.Position} [after] @returns {Entry}
 */
function step(move, seat, names, before, after) {
  const { from, to, promotion } = parts(move);
  const piece = before && pieceAt(before, from);
  const captured = before && from !== to ? victim(from, to, before, after) : undefined;
  const enPassant = captured && captured.cell !== to;
  const notes = [];
  if (captured) {
    const values = {
      piece: tOf("object", captured.letter),
      colour: colourName(captured.army),
      cell: captured.cell,
    };
    notes.push({ text: t(enPassant ? "chexs.enPassant" : "chexs.captures", values) });
  }
  if (promotion) notes.push({ text: t("chexs.promotes", { piece: tOf("object", promotion) }) });
  const label = `${from === to ? "" : from + (captured ? "×" : "–")}${to}${promotion && `=${tOf("letter", promotion)}`}`;
  const name = seat === undefined ? "" : names[seat];
  const text =
    piece && from !== to
      ? t("chexs.moved", { name, piece: tOf("piece", piece.letter), from, to })
      : name && t("move.played", { name, move: label });
  return { move, seat, label, text, notes, piece, captured };
}

/** @param {string} from @param {string} to @param {Api.Position} before @param {Api.Position} [after] */
function victim(from, to, before, after) {
  const there = pieceAt(before, to);
  if (there) return { ...there, cell: to };
  if (!after || pieceAt(before, from)?.letter !== "P") return undefined;
  for (const [army, { pieces }] of armiesOf(before).entries()) {
    const cell = Object.keys(pieces).find((cell) => cell !== from && !armiesOf(after)[army].pieces[cell]);
    if (cell) return { army, letter: pieces[cell], cell };
  }
  return undefined;
}

/** @param {Frame} before @param {Frame} after @param {string[]} names */
function handed(before, after, names) {
  return armiesOf(after.position).flatMap(({ owner, contested }, index) => {
    const loser = armiesOf(before.position)[index].owner;
    if (loser == null || owner === loser) return [];
    const colour = colourName(index);
    const text =
      owner == null
        ? t("chexs.abandoned", { colour })
        : t("chexs.handover", { name: names[owner], colour, loser: names[loser] });
    return { text: sentences(text, contested && t("chexs.contested")), major: true };
  });
}

/** @param {Frame} before @param {Frame} after @param {string[]} names */
function checked(before, after, names) {
  return armiesOf(after.position).flatMap(({ checked_by = [] }, index) => {
    const earlier = armiesOf(before.position)[index].checked_by ?? [];
    if (checked_by.every((seat) => earlier.includes(seat))) return [];
    const checkers = list(checked_by.map((seat) => names[seat]));
    return { text: t("chexs.check", { colour: colourName(index), names: checkers }) };
  });
}

/**
 * The seats still in that the turn passed by. A departure uses up nobody's turn.
 * @param {Frame} before @param {Frame} after @param {boolean} departed
 */
function skipped(before, after, departed) {
  if (before.turn === null || after.turn === null) return [];
  const count = armiesOf(after.position).length;
  const seats = [];
  for (
    let seat = (before.turn + (departed ? 0 : 1)) % count;
    seat !== after.turn;
    seat = (seat + 1) % count
  ) {
    if (!isOut(after.position, seat)) seats.push(seat);
  }
  return seats;
}
