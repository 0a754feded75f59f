// Messages, in the page's own terms: each flag of the command line becomes the name of its field.

import { bringIntoView, button, byId, element } from "./dom.js";

const FLAG = /(?<![\w'"‘“-])(?:--[a-z]+(?:-[a-z]+)*|-n\b)/g;

function fieldOf(flag) {
  const name = { "-n": "count", "--blend": "second_model" }[flag] ?? flag.slice(2).replaceAll("-", "_");
  return document.querySelector(`form [name="${name}"]`);
}

export const labelOf = (field) =>
  (field.closest("fieldset:has(> legend)") ?? field.closest("label")).querySelector(".name").textContent;

export const inPageTerms = (message) =>
  message.replace("Keep fewer words", "Unpin a word").replace(FLAG, (flag) => {
    const field = fieldOf(flag);
    if (field) return `“${labelOf(field)}”`;
    return { "--db": "markos serve --db", "--parser": "markos train --parser" }[flag] ?? flag;
  });

export function unfold(field) {
  for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

// Shows the fields that a message names, and then the message. With none, it empties the place.
export function complain(place, message) {
  place.textContent = inPageTerms(message ?? "");
  for (const field of (message?.match(FLAG) ?? []).map(fieldOf)) if (field) unfold(field);
  if (message) bringIntoView(place);
}

const removals = []; // the last is shown

export function offerUndo(message, undo) {
  removals.push({ message, undo });
  showLastRemoval();
}

function showLastRemoval() {
  const bar = byId("undo-bar");
  bar.hidden = !removals.length;
  if (bar.hidden) return;
  const bringBack = () => {
    removals.pop().undo();
    showLastRemoval();
    bar.querySelector("button").focus();
  };
  const dismiss = () => {
    removals.length = 0;
    showLastRemoval();
  };
  const message = element("span", {}, removals.at(-1).message);
  bar.replaceChildren(message, button("Bring back", bringBack), button("×", dismiss, { ariaLabel: "Dismiss" }));
}
