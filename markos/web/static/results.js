// Generating, and listing what comes back.

import * as api from "./api.js";
import * as bench from "./bench.js";
import * as chain from "./chain.js";
import * as controls from "./controls.js";
import { bringIntoView, button, byId, element } from "./dom.js";
import { Draft, events, unsaved } from "./draft.js";
import { star } from "./favourites.js";
import { complain, inPageTerms } from "./messages.js";
import { copyOnClick } from "./sharing.js";
import { recall, remember } from "./tab-memory.js";

const NOTHING = { order: null, command: "", notices: [], drafts: [] };
let model = null;
let shown = NOTHING;
let latest;

const memoryKey = (id) => `results ${id}`;

// Runs one step at a time: the answer to any earlier one is dropped.
async function busyWith(fetch, use) {
  const asked = (latest = {});
  byId("desk").ariaBusy = true;
  const answer = await fetch();
  if (asked !== latest) return;
  use(answer);
  byId("desk").ariaBusy = false;
}

// Goes back to where this tab left a model, or else writes something new with it.
export async function showFor(id) {
  [model, latest] = [null, null];
  complain(byId("refusal"), null);
  show(NOTHING, null);
  if (!id) return;
  const left = recall(memoryKey(id));
  const load = (stored) => stored && Draft.load(id, stored).catch(() => null);
  await busyWith(
    () => Promise.all(left ? [left.open, ...left.drafts, ...left.unsaved].map(load) : []),
    ([open, ...others]) => {
      model = id;
      if (left) show({ ...left, drafts: others.slice(0, left.drafts.length).filter(Boolean) }, open);
    },
  );
  if (model === id && !bench.current() && controls.isValid()) await generate({ mayScroll: false });
}

// A refusal leaves all that was there.
export function generate({ mayScroll = true } = {}) {
  const order = controls.order(model);
  return busyWith(
    () => api.generate(order).catch((error) => ({ results: [], refusal: error.message })),
    ({ results, refusal, seed, command, notices }) => {
      const drafts = results.map((piece) => Draft.of({ ...order, seed }, piece));
      if (drafts.length) show({ order: { ...order, seed }, command, notices, drafts }, drafts[0]);
      complain(byId("refusal"), refusal);
      if (mayScroll && !refusal) bringIntoView(byId("lines"));
    },
  );
}

function show(results, open) {
  shown = results;
  const isVerse = results.order?.form !== "sentence";
  // Lines break between flags, and not at their hyphens.
  byId("command").replaceChildren(...results.command.split(/(?<= )(?=-)/).map((flag) => element("span", {}, flag)));
  byId("notices").textContent = inPageTerms(results.notices.join(" "));
  byId("output").hidden = !results.drafts.length;
  byId("lists").hidden = isVerse && results.drafts.length < 2;
  byId("results").replaceChildren(...results.drafts.map(entry));
  bench.open(open ?? results.drafts[0] ?? null);
  chain.compare(isVerse ? null : results.order);
}

function entry(draft) {
  const opener = button(draft.text, () => bench.take(draft), { className: "passage", dir: "auto", value: draft.id });
  return element("li", {}, element("div", {}, opener), star(draft.text));
}

// The list follows each draft's changes, and the tab remembers it all.
function update() {
  for (const [at, draft] of shown.drafts.entries()) {
    const item = byId("results").children[at];
    const { textContent, value } = item.querySelector(".passage");
    if (textContent !== draft.text || value !== draft.id) item.replaceWith(entry(draft));
  }
  bench.markCurrent();
  if (!model) return;
  const stored = (drafts) => drafts.map((draft) => draft.stored);
  const waiting = unsaved().filter((draft) => draft.model === model);
  remember(memoryKey(model), {
    ...shown,
    drafts: stored(shown.drafts),
    unsaved: stored(waiting),
    open: bench.current()?.stored,
  });
}

copyOnClick(byId("copy-command"), () => byId("command").textContent);
events.addEventListener("change", update);
byId("bench").addEventListener("opened", update);
window.addEventListener("modelremoved", ({ detail: id }) => {
  model = null;
  Draft.forget(id);
  remember(memoryKey(id), null);
});
