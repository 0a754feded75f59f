// The form that says what to write.

import { byId, element } from "./dom.js";

const form = byId("controls");
const list = (value) => value.split(",").map((item) => item.trim()).filter(Boolean);
const READERS = {
  wild: Number,
  max_chars: Number,
  syllables: Number,
  question: Boolean,
  include: list,
  avoid: list,
  max_copy: (value) => (value === "off" ? value : Number(value)),
};

export function start(poems, generate) {
  form.elements.form.append(...poems.map((name) => element("option", {}, name)));
  byId("constraints").open = matchMedia("(min-width: 56rem)").matches;
  form.onsubmit = (event) => {
    event.preventDefault();
    generate(order());
  };
  form.elements.wild.oninput = ({ target }) => (byId("wild-value").textContent = target.value);
  form.elements.form.onchange = suitForm;
  byId("clear").onclick = () => {
    for (const input of byId("constraints").querySelectorAll("input")) {
      if (input.type === "checkbox") input.checked = false;
      else input.value = "";
    }
  };
}

// A poem's form sets its length and rhymes, so those controls rest.
function suitForm() {
  const isPoem = form.elements.form.value !== "sentence";
  for (const input of form.querySelectorAll("[data-prose] input")) input.disabled = isPoem;
  form.elements.count.value = isPoem ? 1 : form.elements.count.defaultValue;
}

export function order() {
  const filled = [...new FormData(form)].map(([name, value]) => [name, value.trim()]).filter(([, value]) => value);
  const { form: kind, count, seed, ...asked } = Object.fromEntries(filled);
  const wishes = Object.entries(asked).map(([name, value]) => [name, (READERS[name] ?? String)(value)]);
  return { form: kind, count: Number(count ?? 1), seed: seed && Number(seed), wishes: Object.fromEntries(wishes) };
}
