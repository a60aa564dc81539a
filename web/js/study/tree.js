// An analysis board's moves, as a tree. The first child of each node is its main line.

/**
 * @typedef {object} MoveNode
 * @property {string} move Empty at the root.
 * @property {number} ply How many moves lead to it, set-up stones included.
 * @property {MoveNode | undefined} parent
 * @property {MoveNode[]} children
 * @property {string} comment
 */

/** @typedef {Schemas["Study"]} Study */

export class Tree {
  /** @param {Study} study */
  constructor({ rules, moves = [], preset = 0, info = {}, comments = [], variations = [], names = [] }) {
    this.rules = rules;
    this.info = info;
    this.names = names;
    /** The moves and passes that spell out set-up stones. */
    this.setUp = moves.slice(0, preset);
    /** @type {MoveNode} */
    this.root = {
      move: "",
      ply: this.setUp.length,
      parent: undefined,
      children: [],
      comment: info.comment ?? "",
    };
    const ends = [this.#addLine(this.root, moves.slice(preset), comments)];
    for (const { parent, ply, moves, comments } of variations) {
      let from = ends[(parent ?? -1) + 1];
      while (from.parent && from.ply > ply) from = from.parent;
      ends.push(this.#addLine(from, moves, comments ?? []));
    }
  }

  /** @param {MoveNode} from @param {string[]} moves @param {Schemas["Comment"][]} comments */
  #addLine(from, moves, comments) {
    const texts = new Map(comments.map(({ ply, text }) => [ply + 1, text]));
    return moves.reduce((parent, move) => {
      const node = this.add(parent, move);
      node.comment = [node.comment, texts.get(node.ply)].filter(Boolean).join("\n");
      return node;
    }, from);
  }

  /** The node after this move, which is added if it is new. @param {MoveNode} parent @param {string} move */
  add(parent, move) {
    let node = parent.children.find((child) => child.move === move);
    if (!node) {
      node = { move: String(move), ply: parent.ply + 1, parent, children: [], comment: "" };
      parent.children.push(node);
    }
    return node;
  }

  /** The node that these moves from the start lead to, or the last one on the way. @param {string[]} moves */
  find(moves) {
    let node = this.root;
    for (const move of moves.slice(this.root.ply)) {
      const next = node.children.find((child) => child.move === move);
      if (!next) break;
      node = next;
    }
    return node;
  }

  /** @param {MoveNode} node */
  movesTo(node) {
    const moves = [];
    for (let at = node; at.parent; at = at.parent) moves.push(at.move);
    return [...this.setUp, ...moves.reverse()];
  }

  /** @param {MoveNode} node */
  remove(node) {
    node.parent?.children.splice(node.parent.children.indexOf(node), 1);
  }

  /** Makes the way to this node the main line. @param {MoveNode} node */
  promote(node) {
    for (let at = node; at.parent; at = at.parent) {
      this.remove(at);
      at.parent.children.unshift(at);
    }
  }

  /** @returns {Study} */
  toStudy() {
    /** @type {{ first: MoveNode | undefined, parent?: number }[]} */
    const starts = [{ first: this.root.children[0] }];
    const lines = [];
    for (const [index, { first, parent }] of starts.entries()) {
      const nodes = lineFrom(first);
      for (const node of nodes) {
        for (const fork of forksAt(node)) starts.push({ first: fork, parent: index ? index - 1 : undefined });
      }
      const commented = nodes.filter(({ comment }) => comment.trim());
      const comments = commented.map(({ ply, comment }) => ({ ply: ply - 1, text: comment }));
      lines.push({ parent, ply: (first?.ply ?? 0) - 1, moves: nodes.map(({ move }) => move), comments });
    }
    const [main, ...variations] = lines;
    const { rules, setUp, names } = this;
    const info = { ...this.info, comment: this.root.comment.trim() || undefined };
    const moves = [...setUp, ...main.moves];
    return { rules, moves, preset: setUp.length, info, comments: main.comments, variations, names };
  }
}

/** A node and its main line. @param {MoveNode | undefined} first */
export function lineFrom(first) {
  const nodes = [];
  for (let node = first; node; node = node.children[0]) nodes.push(node);
  return nodes;
}

/** The variations that replace a move, unless it begins one itself. @param {MoveNode} node */
export const forksAt = (node) => (node.parent?.children[0] === node ? node.parent.children.slice(1) : []);
