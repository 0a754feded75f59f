// The form that says what to write.

import * as api from "./api.js";
import { bringIntoView, byId, element } from "./dom.js";
import { inPageTerms, labelOf, unfold } from "./messages.js";
import { recall, remember } from "./tab-memory.js";

const form = byId("controls");
const { elements } = form;
const fields = () => [...elements].filter((field) => field.name);
const keyOf = (field) => (field.type === "checkbox" ? `${field.name} ${field.value}` : field.name);
const heldIn = (field) => (field.type === "checkbox" ? "checked" : "value");
const READERS = {
  surprise: Number,
  wild: Number,
  best_of: Number,
  max_chars: Number,
  syllables: Number,
  question: Boolean,
  include: (value) =>
    value
      .split(",")
      .map((item) => item.trim())
      .filter(Boolean),
  avoid: (value) => [value],
  allow: () => new FormData(form).getAll("allow"),
  max_copy: (value) => (value === "off" ? value : Number(value)),
};
let wishes;

export function start(state, generate) {
  wishes = state.wishes;
  elements.form.append(...state.forms.map((name) => element("option", {}, name)));
  byId("withheld").append(...state.withheld.map(allowingBox));
  byId("constraints").open = matchMedia("(min-width: 56rem)").matches;
  restore();
  form.onsubmit = (event) => {
    event.preventDefault();
    if (isValid()) generate();
  };
  form.oninput = ({ target }) => {
    if (target === elements.form) elements.count.value = target.value === "sentence" ? elements.count.defaultValue : 1;
    if (target === elements.avoid) showAvoided();
    changed();
  };
  byId("clear").onclick = () => {
    for (const input of byId("constraints").querySelectorAll("input"))
      input[heldIn(input)] = input.name === "best_of" ? input.defaultValue : "";
    showAvoided();
    changed();
  };
}

const allowingBox = (value) =>
  element("label", { className: "inline" }, element("input", { type: "checkbox", name: "allow", value }), value);

function restore() {
  const values = recall("request") ?? {};
  for (const field of fields()) if (keyOf(field) in values) field[heldIn(field)] = values[keyOf(field)];
  showAvoided();
  suitForm();
}

function changed() {
  remember("request", Object.fromEntries(fields().map((field) => [keyOf(field), field[heldIn(field)]])));
  for (const field of fields()) field.ariaInvalid = null;
  byId("field-error").textContent = "";
  suitForm();
}

// A poem's form sets its length and rhymes, so those controls rest.
function suitForm() {
  const taken = wishes[elements.form.value === "sentence" ? "sentence" : "poem"];
  for (const field of fields().filter(({ name }) => [...wishes.sentence, ...wishes.poem].includes(name))) {
    field.disabled = field.closest("label").hidden = !taken.includes(field.name);
  }
  for (const output of form.querySelectorAll("[data-shows]")) output.textContent = elements[output.dataset.shows].value;
}

export function offerSecondModels(models) {
  const select = elements.second_model;
  const chosen = select.value || recall("request")?.second_model;
  select.replaceChildren(select.options[0], ...models.map(({ id, name }) => new Option(name, id)));
  select.value = models.some(({ id }) => id === chosen) ? chosen : "";
  select.disabled = !models.length;
  select.options[0].text = models.length ? "nothing" : "add a second text first";
}

async function showAvoided() {
  const typed = elements.avoid.value;
  const { entries = [], error } = typed.trim() ? await api.avoided(typed).catch((refusal) => refusal) : {};
  if (typed !== elements.avoid.value) return;
  const chips = entries.map((entry) => element("li", { dir: "auto" }, entry));
  byId("avoided").replaceChildren(...(error ? [element("li", { className: "unclear" }, inPageTerms(error))] : chips));
}

// The browser's own check says nothing of a field that is folded away.
export function isValid() {
  const field = fields().find((each) => !each.checkValidity());
  if (!field) return true;
  unfold(field);
  field.ariaInvalid = true;
  field.closest("label").after(byId("field-error"));
  byId("field-error").textContent = `“${labelOf(field)}” takes ${field.dataset.takes}.`;
  field.focus();
  bringIntoView(byId("field-error"));
  return false;
}

export function order(model) {
  const filled = [...new FormData(form)].map(([name, value]) => [name, value.trim()]).filter(([, value]) => value);
  const { form: kind, count, seed, second_model, ...asked } = Object.fromEntries(filled);
  const wishes = Object.fromEntries(
    Object.entries(asked).map(([name, value]) => [name, (READERS[name] ?? String)(value)]),
  );
  return { model, second_model, form: kind, count: Number(count), seed: seed && Number(seed), wishes };
}
