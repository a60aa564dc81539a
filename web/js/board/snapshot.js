/** What the style sheets give a shape, and a file must carry by itself. */
const PAINT = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "vector-effect",
  "opacity",
  "display",
  "font-size",
  "font-weight",
  "text-anchor",
  "dominant-baseline",
];

/** A board as it is on show, whole, as an SVG file that needs nothing else. @param {import("./surface.js").Surface} surface */
export function snapshot({ svg, camera }) {
  const copy = /** @type {SVGSVGElement} */ (document.createElementNS(svg.namespaceURI, "svg"));
  copy.setAttribute("viewBox", Object.values(camera.whole).join(" "));
  copy.setAttribute("font-family", "sans-serif");
  copy.append(...[...svg.children].map((layer) => layer.cloneNode(true)));
  const shapes = copy.querySelectorAll("*");
  for (const [index, original] of svg.querySelectorAll("*").entries()) {
    const style = getComputedStyle(original);
    for (const name of PAINT) shapes[index].setAttribute(name, style.getPropertyValue(name));
  }
  copy.append(...[...document.querySelectorAll("symbol")].map((symbol) => symbol.cloneNode(true)));
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}
