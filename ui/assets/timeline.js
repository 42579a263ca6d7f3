// Artworks on a time axis, each near the one it descends from. Undated ones stand below it.

import { html, svg } from "./dom.js";
import { legend, marks } from "./marks.js";

const [WIDTH, MARGIN, SLOT, LANE, TOP] = [1100, 85, 150, 158, 108];

export const yearText = (year) => (year < 0 ? `${-year} BCE` : `${year}`);

function axis(first, last, x, bottom) {
  const step = [1, 2, 5, 10, 20, 25, 50, 100, 200].find((s) => (last - first) / s <= 10) ?? 500;
  const ticks = [];
  for (let year = Math.ceil(first / step) * step; year <= last; year += step) {
    ticks.push(
      svg("path", { d: `M${x(year)} 34V${bottom}` }),
      svg("text", { x: x(year), y: 24 }, yearText(year)),
    );
  }
  return svg("g", { class: "axis" }, ticks);
}

// Each card takes the free lane nearest its parent's where their link passes behind no other.
function intoLanes(cards, links) {
  const placed = [];
  for (const card of cards) {
    const parent = placed.find((p) => links.some((l) => l.later === card.id && l.earlier === p.id));
    const hides = (other, y) => {
      if (!parent || other === parent || other.x <= parent.x) return false;
      const along = (other.x - parent.x) / (card.x - parent.x);
      return Math.abs(parent.y + along * (y - parent.y) - other.y) < LANE / 2;
    };
    const lanes = Array.from({ length: placed.length + 1 }, (_, lane) => TOP + lane * LANE);
    const depth = Math.max(TOP, ...placed.map((other) => other.y));
    const cost = (y) =>
      Math.abs(y - (parent?.y ?? TOP)) +
      (y > depth ? LANE / 2 : 0) +
      (placed.some((other) => hides(other, y)) ? 4 * LANE : 0);
    [card.y] = lanes
      .filter((y) => !placed.some((other) => other.y === y && card.x - other.x < SLOT))
      .sort((a, b) => cost(a) - cost(b));
    placed.push(card);
  }
}

export function draw({ cards, links }) {
  const middle = ({ years }) => (years[0] + years[1]) / 2;
  const dated = cards.filter((card) => card.years).sort((a, b) => middle(a) - middle(b));
  const undated = cards.filter((card) => !card.years);
  const [first, last] = [middle(dated[0]) - 2, middle(dated.at(-1)) + 2];
  const x = (year) => MARGIN + ((year - first) / (last - first)) * (WIDTH - 2 * MARGIN);
  dated.forEach((card) => (card.x = x(middle(card))));
  intoLanes(dated, links);

  const bottom = Math.max(...dated.map((card) => card.y)) + 96;
  const across = Math.floor(WIDTH / SLOT);
  undated.forEach((card, i) => {
    const inRow = Math.min(across, undated.length);
    card.x = ((i % across) + 0.5) * (WIDTH / inRow);
    card.y = bottom + 80 + Math.floor(i / across) * LANE;
  });
  const height = Math.max(...cards.map((card) => card.y)) + 100;
  const span = ({ years, y }) =>
    svg("path", { class: "span", d: `M${x(years[0])} ${y - 57}H${x(years[1]) + 0.01}` });
  const canvas = svg(
    "svg",
    { class: "timeline", viewBox: `0 0 ${WIDTH} ${height}` },
    axis(first, last, x, bottom),
    dated.map(span),
    undated.length > 0 && [
      svg("rect", { class: "undated", y: bottom, width: WIDTH, height: height - bottom }),
      svg("text", { class: "zone", x: 14, y: bottom + 24 }, "Undated"),
    ],
    marks(cards, links),
  );
  return html("div", {}, html("div", { class: "frame" }, canvas), legend());
}
