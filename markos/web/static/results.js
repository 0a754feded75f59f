// Generating, and listing what comes back.

import * as api from "./api.js";
import * as bench from "./bench.js";
import * as chain from "./chain.js";
import { byId, element } from "./dom.js";
import { entry } from "./favourites.js";
import { copyOnClick } from "./sharing.js";

const histories = new WeakMap(); // by passage, so that work on one survives a look at another
let latest;

copyOnClick(byId("copy-command"), () => byId("command").textContent);

export async function generate(order) {
  latest = order;
  byId("studio").ariaBusy = true;
  const answer = await api.generate(order).catch((error) => ({ results: [], refusal: error.message }));
  if (order !== latest) return;
  show(answer, order.form !== "sentence");
  chain.compare(order.form === "sentence" && answer.results.length ? { ...order, seed: answer.seed } : null);
  byId("studio").ariaBusy = false;
}

function show({ results, refusal, command = "" }, isVerse) {
  byId("refusal").textContent = refusal ?? "";
  // Lines break between flags, and not at their hyphens.
  byId("command").replaceChildren(...command.split(/(?<= )(?=-)/).map((flag) => element("span", {}, flag)));
  byId("output").hidden = byId("bench").hidden = !results.length;
  byId("output").classList.toggle("verse", isVerse);
  // A poem is read whole before it is taken apart.
  byId("refusal").after(byId(isVerse ? "output" : "bench"));
  byId("results").replaceChildren(...results.map(({ text, passages }) => entry(text, ...passages.map(passageButton))));
  if (results.length) choose(byId("results").querySelector(".passage"));
}

function passageButton({ text, line }) {
  const button = element("button", { type: "button", className: "passage", dir: "auto" }, text);
  histories.set(button, [line]);
  button.onclick = () => {
    choose(button);
    bench.focus();
  };
  return button;
}

function choose(button) {
  for (const each of byId("results").querySelectorAll(".passage")) each.ariaCurrent = each === button;
  bench.open(histories.get(button));
}
