// The replacements that are offered for a phrase, under its line.

import { bringIntoView, button, byId, element } from "./dom.js";
import * as lines from "./lines.js";

const panel = byId("choices");

export function show({ piece, line, word, options, focused, onChoice, onMore }) {
  const { words } = piece.lines[line];
  const takenBy = ({ same }) => [...words.keys()].filter((at) => !same.some(([was]) => was === at));
  const own = lines.phraseOf(words, word);
  const isInPlace = (option) => {
    const taken = takenBy(option).filter((at) => !words[at].is_mark);
    return taken.length ? taken.every((at) => own.includes(at)) : own.length > 1;
  };
  byId("choices-title").textContent = !options.some(isInPlace)
    ? `Nothing else fits at “${words[word].text}” alone, so these change more:`
    : "In its place:";
  const items = options.map((option) => {
    const made = button("", () => onChoice(option), { className: "option", dir: "auto" });
    made.append(...withNewWordsMarked(option.piece.lines[line].words, option.same));
    made.onfocus = made.onpointerenter = () => lines.mark("taken", line, takenBy(option));
    return element("li", {}, made);
  });
  byId("options").replaceChildren(...items);
  byId("more").onclick = onMore;
  lines.row(line).after(panel);
  panel.hidden = false;
  panel.querySelectorAll(".option")[focused].focus({ preventScroll: true });
  bringIntoView(panel);
  bringIntoView(document.activeElement);
}

function withNewWordsMarked(words, same) {
  const isNew = (at) => at in words && !same.some(([, now]) => now === at);
  const pieces = [];
  for (const [at, { text, space }] of words.entries()) {
    if (isNew(at) && !isNew(at - 1)) pieces.push(element("mark"));
    if (isNew(at)) pieces.at(-1).append(text, space && isNew(at + 1) ? " " : "");
    else pieces.push(text);
    if (space && !(isNew(at) && isNew(at + 1))) pieces.push(" ");
  }
  return pieces;
}

export function close() {
  panel.hidden = true;
  lines.mark("taken");
}

function cancel() {
  close();
  lines.focus();
}

byId("keep-phrase").onclick = cancel;
panel.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const options = [...panel.querySelectorAll(".option")];
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (by) options.at((options.indexOf(event.target) + by) % options.length).focus();
  else if (event.key === "Escape") cancel();
  else if (event.key.toLowerCase() === "m") byId("more").click();
  else if (/^[1-9]$/.test(event.key)) options[event.key - 1]?.click();
  else return;
  event.preventDefault();
};
