// How the sentence under the cursor was made: its arcs, its unfolding and its sources.

import * as api from "./api.js";
import { byId } from "./dom.js";
import * as sources from "./sources.js";
import * as tabs from "./tabs.js";
import * as unfolding from "./unfolding.js";

const SMALLEST_SCALE = 0.75; // below this the labels can't be read, so the picture scrolls
const [panels, arcs] = [byId("explanation"), byId("arcs")];
let latest = {};

export async function show(draft, line) {
  const { piece } = draft.version;
  if (piece === latest.piece && line === latest.line) return;
  const asked = (latest = { piece, line });
  delete arcs.dataset.line;
  panels.ariaBusy = true;
  const answer = await api.explain(draft.recipe(), line).catch((error) => ({ error: error.message }));
  if (asked !== latest) return;
  panels.ariaBusy = false;
  byId("explanation-error").textContent = answer.error ?? "";
  panels.hidden = Boolean(answer.error);
  if (answer.error) return (latest = {});
  const picture = new DOMParser().parseFromString(answer.arcs, "image/svg+xml").documentElement;
  picture.style.minWidth = `${picture.getAttribute("width") * SMALLEST_SCALE}px`;
  arcs.replaceChildren(picture);
  arcs.dataset.line = line;
  sources.show(answer.sources);
  unfolding.show(answer.steps);
}

// The place of a word under the arcs, if it is one of the cursor's line.
export function placeAt(target) {
  const token = arcs.dataset.line && target.closest(".token");
  const { words, first_node } = token ? latest.piece.lines[latest.line] : {};
  const word = token && token.dataset.node - first_node;
  return token && word in words ? { line: latest.line, word } : undefined;
}

// Sideways only, so that the page stays where it is.
export function scrollTo(word) {
  if (!arcs.dataset.line) return;
  const token = arcs.querySelector(`.token[data-node="${latest.piece.lines[latest.line].first_node + word}"]`);
  const [box, frame] = [token, arcs].map((each) => each.getBoundingClientRect());
  arcs.scrollLeft += Math.min(box.left - frame.left, 0) + Math.max(Math.ceil(box.right - frame.right), 0);
}

tabs.start(byId("views"), (panel) => (panel === "unfolding" ? unfolding.play() : unfolding.pause()));
