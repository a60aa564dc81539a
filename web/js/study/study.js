// The state of an analysis board: its tree, and the position on show.

import { showError } from "../ui/notify.js";
import { Positions } from "./positions.js";

/** @typedef {import("./tree.js").MoveNode} MoveNode */

/** It moves on only once a position is known, so the board never shows another than the page names. */
export class Study {
  onchange = () => {};
  /** Goes up with each change to the tree. */
  edits = 0;
  #wanted;
  #loading = false;
  #playing = Promise.resolve();

  /** @param {import("./tree.js").Tree} tree @param {GameKind} kind @param {string[]} at @param {AbortSignal} signal */
  static async open(tree, kind, at, signal) {
    const positions = new Positions(tree.rules, kind, tree.names);
    const node = tree.find(at);
    return new Study(tree, positions, node, await positions.scene(tree.movesTo(node)), signal);
  }

  /** @param {import("./tree.js").Tree} tree @param {Positions} positions @param {MoveNode} node @param {Scene} scene @param {AbortSignal} signal */
  constructor(tree, positions, node, scene, signal) {
    this.tree = tree;
    this.positions = positions;
    this.node = node;
    this.scene = scene;
    this.signal = signal;
    this.#wanted = node;
  }

  /** One request at a time, so that a held key skips positions instead of queueing them. @param {MoveNode} node */
  async show(node) {
    this.#wanted = node;
    if (this.#loading) return;
    this.#loading = true;
    while (this.node !== this.#wanted && !this.signal.aborted) {
      const next = this.#wanted;
      try {
        this.scene = await this.positions.scene(this.tree.movesTo(next));
        this.node = next;
      } catch (error) {
        this.#wanted = this.node;
        showError(error);
      }
      this.onchange();
    }
    this.#loading = false;
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.show((direction > 0 ? this.#wanted.children[0] : this.#wanted.parent) ?? this.#wanted);
  }

  /** Goes back along the line on show. @param {number} ply */
  go(ply) {
    this.show(this.tree.find(this.tree.movesTo(this.#wanted).slice(0, ply)));
  }

  toLatest() {
    let node = this.#wanted;
    while (node.children.length) node = node.children[0];
    this.show(node);
  }

  /** Plays a move, after those that are still on their way. @param {string} move */
  try(move) {
    const play = async () => {
      const from = this.#wanted;
      await this.positions.after([...this.tree.movesTo(from), move]);
      this.addLine(from, [move]);
    };
    this.#playing = this.#playing.then(play).catch(showError);
  }

  /** Adds legal moves, and shows the first. @param {MoveNode} from @param {string[]} moves */
  addLine(from, moves) {
    moves.reduce((parent, move) => this.tree.add(parent, move), from);
    this.edited();
    this.show(this.tree.add(from, moves[0]));
  }

  edited() {
    this.edits++;
    this.onchange();
  }
}
