// Generating, and listing what comes back.

import * as api from "./api.js";
import * as bench from "./bench.js";
import * as chain from "./chain.js";
import { byId, element } from "./dom.js";
import { entry } from "./favourites.js";
import { copyOnClick } from "./sharing.js";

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

function show({ results, refusal, command }, isVerse) {
  byId("refusal").textContent = refusal ?? "";
  byId("command").textContent = command ?? "";
  byId("output").hidden = byId("bench").hidden = !results.length;
  byId("output").classList.toggle("verse", isVerse);
  // A poem is read whole before it is taken apart.
  byId("refusal").after(byId(isVerse ? "output" : "bench"));
  byId("results").replaceChildren(...results.map(({ text, passages }) => entry(text, ...passages.map(passageButton))));
  byId("results").querySelector(".passage")?.dispatchEvent(new Event("choose"));
}

// Each passage keeps its own history, so work on one survives a look at another.
function passageButton({ text, line }) {
  const history = [line];
  const button = element("button", { type: "button", className: "passage", dir: "auto" }, text);
  button.addEventListener("choose", () => {
    for (const each of byId("results").querySelectorAll(".passage")) each.ariaCurrent = each === button;
    bench.open(history);
  });
  button.onclick = () => {
    button.dispatchEvent(new Event("choose"));
    bench.focus();
  };
  return button;
}
