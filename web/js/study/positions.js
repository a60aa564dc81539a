// Positions after any moves, as the server works them out.

import { t, tOf } from "../i18n/study.js";
import { api } from "../net/api.js";
import { colourName } from "../ui/words.js";

const CACHED = 500;

export class Positions {
  /** @type {Map<string, Api.Analysis>} */
  #known = new Map();

  /** @param {Api.Rules} rules @param {GameKind} kind @param {(string | null)[]} players */
  constructor(rules, kind, players = []) {
    this.rules = rules;
    this.kind = kind;
    const count = rules.kind === "hex" ? 2 : (rules.setup?.armies.length ?? rules.players ?? 2);
    this.names = Array.from({ length: count }, (_, seat) => String(players[seat] ?? seatName(rules, seat)));
  }

  /** @param {string[]} moves */
  async after(moves) {
    /** @type {Api.Analysis} */
    const found =
      this.#known.get(moves.join()) ?? (await api("analysis", "POST", { rules: this.rules, moves }));
    this.#known.delete(moves.join());
    this.#known.set(moves.join(), found);
    if (this.#known.size > CACHED) this.#known.delete([...this.#known.keys()][0]);
    return found;
  }

  /** A board on which the seat on turn may move. @param {string[]} moves @param {number} seat At the bottom. @returns {Promise<Scene>} */
  async scene(moves, seat = 0) {
    const { names, kind } = this;
    const last = moves.at(-1);
    const [now, before] = await Promise.all([
      this.after(moves),
      last ? this.after(moves.slice(0, -1)) : undefined,
    ]);
    const recent = last ? [kind.explain(last, before?.turn ?? undefined, names, () => [before, now])] : [];
    return { ...now, moves, recent, names, seat, planned: null, input: now.turn === null ? null : "move" };
  }
}

/** A swap of sides changes the seats' colours, so they then go by number. @param {Api.Rules} rules @param {number} seat */
function seatName(rules, seat) {
  if (rules.kind === "hex" && rules.swap === "sides") return t("seat.numbered", { number: seat + 1 });
  const colour = rules.kind === "hex" ? tOf("colour", ["red", "blue"][seat]) : colourName(seat);
  return colour.replace(/^./, (letter) => letter.toUpperCase());
}
