// A version as lines of words to point at. A place is a line, and perhaps a word of it, each counted from 0.

import { button, byId, element, neighbour } from "./dom.js";
import { TINTS } from "./sources.js";

const holder = byId("lines");
// These move to whichever line they are about, and wait here meanwhile.
const visitors = [byId("choices"), byId("bench-error")];
let shown;

const stops = (within = holder) => [...within.querySelectorAll(".word[role=button]")];
const tabStop = () => holder.querySelector(".word[tabindex='0']");

export const row = (line) => holder.querySelector(`.line[data-line="${line}"]`);
export const cursor = () => placeAt(tabStop()) ?? { line: 0, word: 0 };
export const focus = (options) => tabStop()?.focus(options);

export function placeAt(target) {
  const line = target?.closest(".line")?.dataset.line;
  const word = target?.closest(".word[role=button]")?.dataset.word;
  return line && { line: Number(line), word: word && Number(word) };
}

export function show(version, place, isFresh) {
  shown = version;
  holder.after(...visitors);
  holder.replaceChildren(...version.piece.lines.map((_, line) => lineElement(line, isFresh)));
  moveTo(place);
}

function lineElement(line, isFresh) {
  const { words, opens_stanza } = shown.piece.lines[line];
  const isLocked = shown.locks.includes(line);
  const pieces = words.flatMap((word, at) => {
    const space = element("span", { className: "space" }, word.space ? " " : "");
    space.dataset.word = at;
    if (word.source === words[at + 1]?.source) space.dataset.tint = word.source % TINTS;
    return [wordElement(word, at, shown.pins[line].includes(at), isFresh(line, at)), space];
  });
  const made = element("div", { className: "line" }, element("p", { dir: "auto" }, ...pieces));
  made.dataset.line = line;
  made.classList.toggle("opens-stanza", opens_stanza);
  made.classList.toggle("locked", isLocked);
  if (shown.piece.is_poem) {
    const tool = (name, label, more) =>
      button("", null, { className: `icon ${name}`, ariaLabel: label, title: label, ...more });
    made.prepend(
      tool("lock", `Lock line ${line + 1}`, { ariaPressed: isLocked }),
      tool("redo", `Redo line ${line + 1}`),
    );
    made.append(element("span", { className: "rest", title: "Redo this line" }));
  }
  return made;
}

function wordElement({ text, is_mark, source }, word, isPinned, isFresh) {
  const made = element("span", { className: "word" }, text);
  Object.assign(made.dataset, { word, tint: source % TINTS });
  made.classList.toggle("fresh", isFresh);
  if (text && !is_mark) Object.assign(made, { role: "button", ariaPressed: isPinned });
  return made;
}

// Tab reaches only one word, and the tools of its line.
export function moveTo({ line, word }) {
  const own = stops(row(line));
  const chosen = own.find((each) => placeAt(each).word >= word) ?? own.at(-1);
  for (const each of stops()) each.tabIndex = each === chosen ? 0 : -1;
  for (const each of holder.querySelectorAll(".line > button")) each.tabIndex = row(line).contains(each) ? 0 : -1;
}

export function phraseOf(words, head) {
  const isInside = (word) => word === head || (word !== null && isInside(words[word].head));
  return [...words.keys()].filter(isInside);
}

// Gives some words of a line a class, and takes it from all others.
export function mark(name, line, words = []) {
  for (const part of byId("bench").querySelectorAll(`.${name}`)) part.classList.remove(name);
  for (const part of row(line)?.querySelectorAll("[data-word]") ?? []) {
    const word = Number(part.dataset.word);
    part.classList.toggle(name, words.includes(word) && (!part.matches(".space") || words.includes(word + 1)));
  }
}

// Shades a word, or its whole phrase, here and among the arcs. With no place, shades nothing.
export function highlight({ line, word } = {}, withDependents = true) {
  const { words, first_node } = shown.piece.lines[line] ?? {};
  const inside = word === undefined ? [] : withDependents ? phraseOf(words, word) : [word];
  mark("in-phrase", line, inside);
  if (byId("arcs").dataset.line !== String(line)) return;
  for (const part of byId("arcs").querySelectorAll("[data-node]")) {
    part.classList.toggle("in-phrase", inside.includes(part.dataset.node - first_node));
  }
}

holder.addEventListener("focusin", ({ target }) => {
  const place = placeAt(target);
  if (place?.word === undefined) return;
  moveTo(place);
  if (target.matches(":focus-visible")) highlight(place);
});
holder.addEventListener("focusout", () => highlight());
holder.onkeydown = (event) => {
  const { line, word } = placeAt(event.target) ?? {};
  if (word === undefined) return;
  const other = row(line + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? NaN));
  const among = event.key.startsWith("Arrow") ? stops() : stops(row(line));
  const next = other
    ? (stops(other)[stops(row(line)).indexOf(event.target)] ?? stops(other).at(-1))
    : neighbour(among, event.target, event.key);
  if (!next) return;
  event.preventDefault();
  next.focus();
};
// Shift-click pins a word, and shouldn't also select the text up to it.
holder.onmousedown = (event) => {
  if (event.shiftKey) event.preventDefault();
};
