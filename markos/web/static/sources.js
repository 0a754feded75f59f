// Which source sentence each stretch came from.

import { byId, element } from "./dom.js";

const TINTS = 5; // as many as theme.css has

const originals = ({ sources }) => [...new Set(sources.map((stretch) => stretch.sentence))];

// By node, the colour of its source sentence.
export function tints(line) {
  const sentences = originals(line);
  const tint = (stretch) => sentences.indexOf(stretch.sentence) % TINTS;
  return line.sources.flatMap((stretch) => Array(stretch.stop - stretch.start).fill(tint(stretch)));
}

export function show(line) {
  const quotations = originals(line).map((sentence, at) => {
    const stretches = line.sources.filter((stretch) => stretch.sentence === sentence);
    const quotation = element(
      "figure",
      {},
      element("blockquote", { dir: "auto" }, ...marked(sentence, stretches)),
      element("figcaption", { className: "note" }, stretches[0].source),
    );
    quotation.dataset.tint = at % TINTS;
    return quotation;
  });
  byId("sources").replaceChildren(...quotations);
}

// The sentence in pieces, with a mark around each stretch that it lent.
function marked(sentence, stretches) {
  const pieces = [];
  let rest = sentence;
  for (const { text } of stretches) {
    const found = findWords(text, rest);
    if (!found) continue;
    pieces.push(rest.slice(0, found.index), element("mark", {}, found[0]));
    rest = rest.slice(found.index + found[0].length);
  }
  return [...pieces, rest];
}

// Capitals and punctuation may have changed on the way, so only the words are compared.
function findWords(text, sentence) {
  const words = text.match(/[\p{L}\p{M}\p{N}]+/gu);
  const letter = "[\\p{Ll}\\p{Lu}\\p{N}]"; // scripts without case often have no spaces to bound a word
  return words && sentence.match(new RegExp(`(?<!${letter})${words.join("[^\\p{L}\\p{N}]+")}(?!${letter})`, "iu"));
}
