// Objects drawn as themselves at points of a plane, framed in the colour of their workshop.

import { html, svg } from "./dom.js";
import { zoomable } from "./zoom.js";

const [WIDTH, HEIGHT, MARGIN] = [1100, 640, 56];

export function draw({ points, colours, corners }) {
  const everything = [...points.map(({ at }) => at), ...corners];
  const [xs, ys] = [0, 1].map((axis) => everything.map((at) => at[axis]));
  const extent = (values) => Math.max(...values) - Math.min(...values) || 1;
  const centre = (values) => (Math.max(...values) + Math.min(...values)) / 2;
  const scale = Math.min((WIDTH - 2 * MARGIN) / extent(xs), (HEIGHT - 2 * MARGIN) / extent(ys));
  const [cx, cy] = [centre(xs), centre(ys)];
  const project = ([x, y]) => [WIDTH / 2 + (x - cx) * scale, HEIGHT / 2 - (y - cy) * scale];
  const usual = Math.min(60, Math.max(32, 420 / Math.sqrt(points.length)));

  const mark = ({ at, href, image, title, colour, number, landmark }) => {
    const side = number || landmark ? 72 : usual;
    const square = { x: -side / 2, y: -side / 2, width: side, height: side };
    return svg(
      "a",
      { href, class: "point", transform: `translate(${project(at)})`, "aria-label": title },
      svg("title", {}, title),
      svg(
        "g",
        { class: "unzoomed" },
        svg("rect", { ...square, stroke: colour }),
        svg("image", { ...square, href: image, preserveAspectRatio: "xMidYMid slice" }),
        number && [
          svg("circle", { cx: square.x, cy: square.y, r: 12 }),
          svg("text", { x: square.x, y: square.y + 5 }, `${number}`),
        ],
      ),
    );
  };
  const weight = (point) => (point.number || point.landmark ? 1 : 0);
  const canvas = svg(
    "svg",
    { class: "scatter in-place" },
    corners.length > 0 && svg("path", { class: "simplex", d: `M${corners.map(project).join("L")}Z` }),
    points.toSorted((a, b) => weight(a) - weight(b)).map(mark),
  );
  const key = ([name, colour]) =>
    html("span", {}, html("span", { class: "swatch", style: `background: ${colour}` }), name);
  return html(
    "div",
    {},
    zoomable(canvas, [0, 0, WIDTH, HEIGHT]),
    html("div", { class: "legend" }, colours.map(key)),
  );
}
