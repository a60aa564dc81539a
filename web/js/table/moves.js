import { h, redraw } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";

/** A record's entry as the list shows it. @param {string} move */
export const moveText = (move) =>
  move.replace(/^resign:\d+$/, "resigns").replace(/^timeout:\d+$/, "times out");

/** The record, and the buttons that step through it. @param {import("./table.js").Table} table @param {import("./review.js").Review} review @returns {Panel} */
export function movesPanel(table, review) {
  const list = h("ol.record");
  const scroller = h("div.scroller", { tabindex: 0, role: "group", "aria-label": "Record" }, list);
  const tried = h("p.tried");
  const steps = [
    iconButton("first", "First position", () => review.go(0)),
    iconButton("previous", "Previous move", () => review.step(-1)),
    iconButton("next", "Next move", () => review.step(1)),
    iconButton("last", "Latest position", () => review.go(Number.MAX_SAFE_INTEGER)),
  ];
  /** @type {Element | undefined} */
  let current;

  function update() {
    const { moves, position } = table.state;
    while (list.children.length > moves.length) list.lastChild?.remove();
    // Only a swap of sides changes the marks of moves already listed.
    const sides = "red_seat" in position && position.red_seat;
    for (const [ply, move] of moves.entries()) {
      const seat = table.mover(ply);
      redraw(list.children[ply] ?? list.appendChild(h("li")), [move, seat, sides], () =>
        h(
          "button",
          { tabindex: -1, onclick: () => review.go(ply + 1) },
          h("span.number", {}, ply + 1),
          seat !== undefined &&
            table.side(seat, ply ? position : table.kind.replay?.(table.state.rules, [])).mark,
          moveText(move),
        ),
      );
    }
    const now = list.children[review.at - 1];
    if (now !== current) {
      current?.removeAttribute("aria-current");
      now?.setAttribute("aria-current", "step");
      current = now;
      requestAnimationFrame(() => {
        scroller.scrollTop = now instanceof HTMLElement ? now.offsetTop - scroller.clientHeight / 2 : 0;
      });
    }
    const hint = table.over && "Play on the board to try other moves.";
    redraw(tried, [review.tried, hint], () =>
      review.tried.length ? `Trying: ${review.tried.join(" ")}` : hint,
    );
  }

  return {
    el: h("section.moves.card", { "aria-label": "Moves" }, h("div.steps", {}, steps), scroller, tried),
    update,
  };
}
