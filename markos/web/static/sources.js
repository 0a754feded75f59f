// The source sentences, each with the words that it lent.

import { byId, element } from "./dom.js";

export const TINTS = 5; // as many as theme.css has

export function show(sources) {
  const quotations = sources.map(({ name, pieces }, at) => {
    const marked = pieces.map((piece, place) => (place % 2 ? element("mark", {}, piece) : piece));
    const quotation = element(
      "figure",
      {},
      element("blockquote", { dir: "auto" }, ...marked),
      element("figcaption", { className: "note" }, name),
    );
    quotation.dataset.tint = at % TINTS;
    return quotation;
  });
  byId("sources").replaceChildren(...quotations);
}
