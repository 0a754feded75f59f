// Starts the page, and opens the studio on each new model.

import * as api from "./api.js";
import * as controls from "./controls.js";
import { byId } from "./dom.js";
import * as learning from "./learning.js";
import * as results from "./results.js";

const NAMES_SHOWN = 3;

function describe({ sources, sentences, words }) {
  const others = sources.length > NAMES_SHOWN ? ` and ${sources.length - NAMES_SHOWN} more` : "";
  const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
  const names = sources.slice(0, NAMES_SHOWN).join(", ") + others;
  return `${names} · ${count(sentences, "sentence")} · ${count(words, "word")}`;
}

function open(model) {
  byId("model-summary").textContent = describe(model);
  byId("download-model").hidden = byId("command-note").hidden = model.saved;
  byId("model-actions").hidden = byId("studio").hidden = false;
  results.generate(controls.order());
}

try {
  const state = await api.state();
  controls.start(state.forms, results.generate);
  learning.start(state, open);
  if (state.model) open(state.model);
} catch (error) {
  byId("page-error").textContent = error.message;
}
