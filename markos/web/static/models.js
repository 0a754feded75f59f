// Which model this tab uses. Its id stands in the address, so no other tab can change it.

import * as api from "./api.js";
import * as controls from "./controls.js";
import { byId, counted } from "./dom.js";
import * as favourites from "./favourites.js";
import { complain } from "./messages.js";

const picker = byId("model");
const asked = () => new URLSearchParams(location.search).get("model");
let models = [];
let onChoice;

export const chosen = () => models.find(({ id }) => id === asked());

export function start(state, whenChosen) {
  onChoice = whenChosen;
  picker.onchange = () => choose(picker.value);
  byId("remove-model").onclick = askToRemove;
  byId("keep-model").onclick = () => byId("removing").close();
  byId("really-remove").onclick = remove;
  window.addEventListener("focus", () => api.state().then(list, () => {}));
  models = state.models;
  choose(asked() ?? models[0]?.id);
}

export function choose(id) {
  history.replaceState(null, "", id ? `?model=${encodeURIComponent(id)}` : location.pathname);
  list({ models });
  onChoice(chosen());
}

export function list(state) {
  models = state.models;
  const model = chosen();
  const options = models.map(({ id, name }) => new Option(name, id));
  picker.replaceChildren(...(model ? [] : [new Option("Choose a text", "")]), ...options);
  picker.value = model?.id ?? "";
  picker.hidden = byId("new-text").hidden = !models.length;
  document.title = model ? `${model.name} · markos` : "markos";
  byId("model-summary").textContent = model
    ? `${counted(model.sentences, "sentence")} · ${counted(model.words, "word")}`
    : "New sentences, grown from your own text";
  byId("download-model").hidden = byId("remove-model").hidden = !model?.added;
  byId("download-model").search = location.search;
  byId("try-sample").classList.toggle("primary", !models.length);
  const isGone = asked() && !model;
  byId("model-gone").textContent = isGone
    ? "This tab’s model has been removed, or markos serve was started without it. Choose another text."
    : "";
  controls.offerSecondModels(models.filter((each) => each !== model));
}

function askToRemove() {
  byId("removing-name").textContent = chosen().name;
  byId("removing").showModal();
}

async function remove() {
  byId("removing").close();
  try {
    ({ models } = await api.removeModel(chosen().id));
    window.dispatchEvent(new CustomEvent("modelremoved", { detail: asked() }));
    choose(models[0]?.id);
    await favourites.load();
  } catch (error) {
    complain(byId("page-error"), error.message);
  }
}
