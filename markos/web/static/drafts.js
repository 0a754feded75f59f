// The list of a model's drafts.

import * as api from "./api.js";
import * as bench from "./bench.js";
import { button, byId, element } from "./dom.js";
import { Draft, events, unsaved } from "./draft.js";
import { star } from "./favourites.js";
import { complain, offerUndo } from "./messages.js";

let model = null;
let latest;

export function showFor(id) {
  model = id;
  byId("drafts-section").hidden = true;
  return refresh();
}

async function refresh() {
  const failure = unsaved().find((draft) => draft.failure)?.failure;
  byId("unsaved").textContent = failure
    ? `Your latest changes aren’t saved yet, so keep this tab open. ${failure}`
    : "";
  byId("drafts").ariaBusy = true;
  const asked = (latest = {});
  const answer = model && !failure ? await api.drafts(model).catch(() => null) : null;
  if (asked !== latest) return;
  byId("drafts").ariaBusy = unsaved().length > 0;
  if (!answer) return;
  const focused = byId("drafts").querySelector(".passage:focus")?.value;
  byId("drafts-section").hidden = !answer.drafts.length;
  byId("drafts").replaceChildren(...answer.drafts.map(entry));
  bench.markCurrent();
  if (focused) byId("drafts").querySelector(`[value="${focused}"]`)?.focus();
}

function entry({ id, text }) {
  const withDraft = (act) => () =>
    Draft.load(model, { id })
      .then(act)
      .catch((error) => complain(byId("refusal"), error.message));
  const opener = button(text, withDraft(bench.take), { className: "passage", dir: "auto", value: id });
  const remover = button("×", withDraft(remove), { className: "icon", ariaLabel: "Delete the draft", title: "Delete" });
  return element("li", {}, element("div", {}, opener), star(text), remover);
}

async function remove(draft) {
  await draft.delete();
  offerUndo("Deleted a draft.", () => draft.keep());
  byId("undo-bar").querySelector("button").focus();
}

events.addEventListener("change", refresh);
window.addEventListener("focus", refresh);
window.addEventListener("beforeunload", (event) => unsaved().some((draft) => draft.failure) && event.preventDefault());
