import { t } from "../i18n/club.js";
import { day } from "../i18n/format.js";
import { h, s } from "./dom.js";

/** Where every rating starts. */
const FIRST_RATING = 1500;

/** A rating and its deviation. A provisional one has a question mark. @param {{ rating: number, deviation: number, provisional?: boolean }} figures */
export const ratingFigure = ({ rating, deviation, provisional }) => [
  h("strong", {}, Math.round(rating), provisional && h("abbr", { title: t("rating.provisional") }, "?")),
  h("span.muted", {}, ` ± ${Math.round(deviation)}`),
];

/** The rating at the start and after each game, evenly spaced. @param {Api.Rating["history"]} history */
export function ratingChart(history) {
  const [left, right, top, bottom] = [40, 392, 10, 140];
  const values = [FIRST_RATING, ...history.map(({ rating }) => Math.round(rating))];
  const [low, high] = [
    Math.floor(Math.min(...values) / 100 - 0.1) * 100,
    Math.ceil(Math.max(...values) / 100 + 0.1) * 100,
  ];
  const y = (/** @type {number} */ value) => bottom - ((value - low) / (high - low)) * (bottom - top);
  const x = (/** @type {number} */ index) => left + (right - left) * (index / (values.length - 1));
  const line = values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
  return s(
    "svg.chart",
    {
      viewBox: "0 0 400 164",
      role: "img",
      "aria-label": t("profile.chart", { first: String(values[0]), last: String(values.at(-1)) }),
    },
    [low, (low + high) / 2, high].map((value) => [
      s("path.rule", { d: `M${left} ${y(value)}H${right}` }),
      s("text", { x: 0, y: y(value) + 4 }, value),
    ]),
    s("polygon.area", { points: `${x(0)},${bottom} ${line} ${right},${bottom}` }),
    s("polyline", { points: line }),
    values.map((value, index) =>
      s(
        "circle",
        { cx: x(index), cy: y(value), r: values.length > 40 ? 1 : 3 },
        s("title", {}, `${value} · ${index ? day(history[index - 1].at) : t("profile.start")}`),
      ),
    ),
    s("text", { x: left, y: 160 }, day(history[0].at)),
    s("text", { x: right, y: 160, "text-anchor": "end" }, day(history[history.length - 1].at)),
  );
}
