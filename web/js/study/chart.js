// Each seat's chance through a game.

import { colourOf, replay } from "../board/hex-position.js";
import { t } from "../i18n/study.js";
import { s } from "../ui/dom.js";
import { COLOURS } from "../ui/words.js";

const [WIDTH, HEIGHT, MARGIN] = [320, 96, 5];

/**
 * @param {Api.State} game @param {Schemas["Review"]} review @param {number} shown How many moves are played, or -1.
 * @param {(plies: number) => void} choose
 */
export function chart({ rules, moves }, review, shown, choose) {
  const chances = [review.start, ...review.moves.map(({ win }) => win)];
  const x = (/** @type {number} */ plies) => MARGIN + ((WIDTH - 2 * MARGIN) * plies) / (moves.length || 1);
  const y = (/** @type {number} */ chance) => HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * chance;
  const colour = (/** @type {number} */ seat) =>
    rules.kind === "hex" ? colourOf(replay(rules, moves), seat) : COLOURS[seat];
  const line = (/** @type {number} */ seat) => {
    const points = chances.map((win, plies) => `${x(plies).toFixed(1)},${y(win[seat]).toFixed(1)}`).join(" ");
    return [s("polyline.edge-line", { points }), s("polyline.chance", { class: colour(seat), points })];
  };
  /** @param {MouseEvent} event */
  function onclick({ clientX }) {
    const { left, width } = el.getBoundingClientRect();
    const share = (((clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
    choose(Math.round(Math.min(1, Math.max(0, share)) * moves.length));
  }
  const el = s(
    "svg.chances-chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("study.chart"), onclick },
    s("path.even", { d: `M0 ${y(1 / (review.start.length || 2))}H${WIDTH}` }),
    shown >= 0 && s("path.now", { d: `M${x(shown)} 0V${HEIGHT}` }),
    review.start.map((_, seat) => line(seat)),
    review.moves.map(
      ({ ply, seat, win, mark }) =>
        mark && s("circle", { class: mark, cx: x(ply + 1), cy: y(win[seat ?? 0]), r: 3.5 }),
    ),
  );
  return el;
}
