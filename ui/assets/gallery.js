// A grid of captioned pictures.

import { html, mirrorSign } from "./dom.js";

export function card({ href, image, images, title, lines, badge, mirrored, chosen }) {
  const picture = (src) =>
    src ? html("img", { src, alt: title, loading: "lazy" }) : html("i", {}, "No picture");
  return html(
    "a",
    { class: chosen ? "card chosen" : "card", href, title },
    html(
      "span",
      { class: "mat" },
      images ? html("span", { class: "mosaic" }, images.map(picture)) : picture(image),
      (badge || mirrored) &&
        html("span", { class: "badge" }, badge, mirrored && [mirrorSign(), "mirrored"]),
    ),
    html("span", { class: "title" }, title),
    lines.map((line) => html("span", { class: "line" }, line)),
  );
}

export const draw = ({ cards, size, in_place }) =>
  html("div", { class: `gallery ${size} ${in_place ? "in-place" : ""}` }, cards.map(card));
