// The moves with their variations and comments, and the tools that edit them.

import { t, tOf } from "../i18n/study.js";
import { confirm } from "../ui/dialog.js";
import { drawing, h, onChange } from "../ui/dom.js";
import { field } from "../ui/form.js";
import { forksAt, lineFrom } from "./tree.js";

/** @typedef {import("./tree.js").MoveNode} MoveNode */

/** Variations that lie deeper are not indented further. */
const DEEPEST = 6;

/** @param {import("./study.js").Study} study @param {(node: MoveNode) => string} signOf A review's `?` for a move. */
export function treePanel(study, signOf) {
  const { tree } = study;
  /** @type {Map<MoveNode, HTMLElement>} */
  const buttons = new Map();

  /** @param {MoveNode} node */
  function entry(node) {
    const button = h(
      "button",
      { onclick: () => study.show(node) },
      h("small", {}, `${node.ply - tree.root.ply}.`),
      (tOf("label", node.move) || node.move) + signOf(node),
    );
    buttons.set(node, button);
    return [button, node.comment && h("span.comment", { dir: "auto" }, node.comment)];
  }

  /** One row for each run of moves between two forks. */
  function drawRows() {
    buttons.clear();
    const rows = [];
    const runs = [{ nodes: lineFrom(tree.root.children[0]), depth: 0 }];
    for (let run = runs.pop(); run; run = runs.pop()) {
      const { nodes, depth } = run;
      const length = nodes.findIndex((node) => forksAt(node).length) + 1 || nodes.length;
      if (!length) continue;
      rows.push(h("div", { "data-depth": Math.min(depth, DEEPEST) }, nodes.slice(0, length).map(entry)));
      const forks = forksAt(nodes[length - 1]).map((fork) => ({ nodes: lineFrom(fork), depth: depth + 1 }));
      runs.push({ nodes: nodes.slice(length), depth }, ...forks.reverse());
    }
    return rows.length ? rows : h("p.muted", {}, t("study.empty"));
  }

  const list = drawing(h("div.variations"), () => study.edits, drawRows);
  const place = () => tree.movesTo(study.node);
  onChange(
    list,
    () => [study.edits, place()],
    () => {
      list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      const button = buttons.get(study.node);
      button?.setAttribute("aria-current", "true");
      const top = (button?.offsetTop ?? 0) - list.scrollTop;
      if (top < 0 || top > list.clientHeight - 30) list.scrollTop += top - list.clientHeight / 2;
    },
  );

  const comment = h("textarea", {
    rows: 2,
    maxlength: 4000,
    dir: "auto",
    oninput() {
      study.node.comment = comment.value;
      study.edited();
    },
  });
  onChange(comment, place, () => {
    comment.value = study.node.comment;
  });

  function promote() {
    tree.promote(study.node);
    study.edited();
  }

  async function remove() {
    const { node } = study;
    const losesMore = node.children.length > 0 || node.comment;
    if (losesMore && !(await confirm(t("study.delete"), t("study.deleteText"), t("study.delete")))) return;
    tree.remove(node);
    study.edited();
    study.show(node.parent ?? node);
  }

  const isMain = () => lineFrom(tree.root).includes(study.node);
  return h(
    "section.tree.card",
    { "aria-label": t("table.moves") },
    list,
    field(t("study.comment"), comment),
    h(
      "div.row",
      {},
      h("button.small", { disabled: isMain, onclick: promote }, t("study.promote")),
      h("button.small", { disabled: () => !study.node.parent, onclick: remove }, t("study.delete")),
    ),
  );
}
