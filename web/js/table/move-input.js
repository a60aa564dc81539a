import { t } from "../i18n/translate.js";
import { announce, toast } from "../ui/notify.js";
import { preferences } from "../ui/preferences.js";

/** For this long after a game's end, a press on the board was still meant as a move in it. */
const LATE_MOVE_MS = 1500;

/** Takes a move from the board to the server, by way of a confirmation or a wait for the viewer's turn. */
export class MoveInput {
  /** @type {Scene["planned"]} */
  planned = null;
  #page;
  /** The length of the record on the board when the move was planned. */
  #plannedAt = 0;
  #endedAt = Number.NEGATIVE_INFINITY;

  /** @param {() => TablePage} page */
  constructor(page) {
    this.#page = page;
  }

  /** @type {BoardListener["choose"]} */
  choose(move, aim, confirmed = false) {
    const { table, playback, scene } = this.#page();
    if (!scene.input) return toast(t(playback.latest ? "error.not_your_turn" : "move.goBack"), "fault");
    if (playback.latest && performance.now() - this.#endedAt < LATE_MOVE_MS) return;
    const again = this.planned?.move === move;
    if (again && this.planned?.waitsFor === "turn") return this.cancel();
    this.planned = { move, waitsFor: "confirmation" };
    this.#plannedAt = scene.moves.length;
    // A second rough tap proves nothing: it may be a second try for the neighbour.
    const unsure =
      aim === "rough" || (aim === "precise" && preferences.get("confirm") && !again && !table.over);
    if (!unsure) return this.confirm(confirmed);
    announce(t("move.confirmHint"));
    table.notify();
  }

  /** @param {boolean} losesArmies */
  confirm(losesArmies = false) {
    const { table, playback } = this.#page();
    if (!this.planned) return;
    const { move } = this.planned;
    const trying = table.over || table.planning;
    this.planned = trying || table.myTurn ? null : { move, waitsFor: "turn" };
    if (trying) playback.try(move);
    else if (table.myTurn) table.play(move, losesArmies);
    else table.notify();
  }

  cancel() {
    this.planned = null;
    this.#page().table.notify();
  }

  /** Plays or drops the planned move, as the game now requires. @param {import("./table.js").Change} [change] */
  follow(change) {
    const { table } = this.#page();
    const { state, kind, myTurn } = table;
    const ended = change?.before.status === "playing" && !table.playing;
    if (ended && table.over) this.#endedAt = performance.now();
    const swapped = change?.before.moves.length === 1 && state.moves[1] === "swap";
    if (ended || swapped || change?.rewound) this.planned = null;
    if (!this.planned || !myTurn) return;

    const { move, waitsFor } = this.planned;
    if (waitsFor === "confirmation" && state.moves.length === this.#plannedAt) return;
    const playable = [move, `${move}q`]
      .slice(0, kind.replay ? 1 : 2)
      .find((move) => kind.allows(state, move));
    // A record that is shorter than it was has lost the move that this one was to follow.
    const stands = playable && !state.costly?.[playable] && state.moves.length > this.#plannedAt;
    this.planned = stands && waitsFor === "confirmation" ? { move: playable, waitsFor } : null;
    this.#plannedAt = state.moves.length;
    if (waitsFor !== "turn") return;
    if (stands) table.play(playable);
    else toast(t("move.premoveDropped"));
  }

  /** The viewer has gone to another position. */
  leavePosition() {
    if (this.planned?.waitsFor === "confirmation") this.planned = null;
  }
}
