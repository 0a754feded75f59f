// The sentence as words to point at.

import { byId, element, neighbour } from "./dom.js";
import { tints } from "./sources.js";

const holder = byId("sentence");
let shown;

const buttons = () => [...holder.querySelectorAll("[role=button]")];
const tabStop = () => holder.querySelector("[tabindex='0']");

export const cursor = () => nodeAt(tabStop()) ?? 0;
export const focus = () => tabStop()?.focus();

// The node of a word, whether in the sentence or under its arcs.
export function nodeAt(target) {
  const word = target?.closest(".word[role=button], .token");
  return word ? Number(word.dataset.node) : undefined;
}

// The first of some nodes to depend on none of the others.
export const headOf = ({ words }, nodes) =>
  nodes.find((node) => !words[node].punctuation && !nodes.includes(words[node].head));

export function show(line, node) {
  const hadFocus = holder.contains(document.activeElement);
  shown = line;
  const tint = tints(line);
  const pieces = line.words.flatMap((word, at) => {
    const space = element("span", { className: "space" }, word.space ? " " : "");
    space.dataset.node = at;
    if (tint[at] === tint[at + 1]) space.dataset.tint = tint[at];
    return [wordElement(word, at, tint[at]), space];
  });
  holder.replaceChildren(...pieces);
  moveTabStop(buttons().find((button) => nodeAt(button) >= node) ?? buttons().at(-1));
  if (hadFocus) focus();
}

function wordElement(word, node, tint) {
  const made = element("span", { className: "word" }, word.text);
  Object.assign(made.dataset, { node, tint });
  made.classList.toggle("fresh", shown.fresh.includes(node));
  if (word.text && !word.punctuation) {
    Object.assign(made, { role: "button", tabIndex: -1, ariaPressed: shown.pins.includes(node) });
  }
  return made;
}

function moveTabStop(chosen) {
  for (const button of buttons()) button.tabIndex = button === chosen ? 0 : -1;
}

// Marks a word, or its whole phrase, here and among the arcs. With no node, marks nothing.
export function highlight(head, withDependents = true) {
  const isInside = (node) =>
    node === head || (withDependents && node in shown.words && isInside(shown.words[node].head));
  for (const part of byId("bench").querySelectorAll("[data-node]")) {
    const node = Number(part.dataset.node);
    part.classList.toggle("in-phrase", isInside(node) && (!part.matches(".space") || isInside(node + 1)));
  }
}

holder.addEventListener("focusin", ({ target }) => {
  moveTabStop(target);
  if (target.matches(":focus-visible")) highlight(nodeAt(target));
});
holder.addEventListener("focusout", () => highlight());
holder.onkeydown = (event) => {
  const next = neighbour(buttons(), event.target, event.key);
  if (!next) return;
  event.preventDefault();
  next.focus();
};
// Shift-click pins a word, and shouldn't also select the text up to it.
holder.onmousedown = (event) => {
  if (event.shiftKey) event.preventDefault();
};
