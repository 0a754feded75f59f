// Starts the page, and sets it out for each model that is chosen.

import * as api from "./api.js";
import * as controls from "./controls.js";
import { byId } from "./dom.js";
import * as drafts from "./drafts.js";
import * as favourites from "./favourites.js";
import * as learning from "./learning.js";
import * as models from "./models.js";
import * as results from "./results.js";

let hasStarted = false;

function setOut(model) {
  byId("controls").hidden = byId("work").hidden = !model;
  byId("report").hidden = true;
  byId("page-error").textContent = "";
  if (!model && hasStarted) learning.open();
  drafts.showFor(model?.id);
  results.showFor(model?.id);
}

try {
  const state = await api.state();
  controls.start(state, results.generate);
  models.start(state, setOut);
  learning.start(state);
  hasStarted = true;
  await favourites.load();
} catch (error) {
  byId("page-error").textContent = error.message;
}
