// The sentence in hand: regrowing, pinning and undoing.

import * as api from "./api.js";
import * as arcs from "./arcs.js";
import { byId } from "./dom.js";
import { star } from "./favourites.js";
import * as sentence from "./sentence.js";
import * as sources from "./sources.js";
import * as tabs from "./tabs.js";
import * as unfolding from "./unfolding.js";

const bench = byId("bench");
let history = []; // every state of the sentence; the last is shown
const current = () => history.at(-1);
const isBusy = () => bench.ariaBusy === "true";

export const focus = sentence.focus;

export function open(states) {
  history = states;
  show(0);
}

function show(cursor = sentence.cursor()) {
  const line = current();
  arcs.show(line);
  sentence.show(line, cursor);
  sources.show(line);
  unfolding.show(line);
  byId("bench-favourite").replaceChildren(star(line.text));
  byId("undo").ariaDisabled = history.length < 2;
  byId("bench-error").textContent = "";
  byId("bench-status").textContent = line.text;
}

async function regrow(node) {
  if (isBusy()) return;
  const states = history;
  bench.ariaBusy = true;
  try {
    states.push(await api.regrow(current().key, node, current().pins));
    if (states === history) show(sentence.headOf(current(), current().fresh) ?? node);
  } catch (error) {
    if (states === history) byId("bench-error").textContent = error.message;
  } finally {
    bench.ariaBusy = false;
  }
}

function togglePin(node) {
  if (isBusy()) return;
  const { pins } = current();
  const toggled = pins.includes(node) ? pins.filter((pin) => pin !== node) : [...pins, node];
  history.push({ ...current(), pins: toggled, fresh: [] });
  show(node);
}

function undo() {
  if (isBusy() || history.length < 2) return;
  history.pop();
  show();
}

const isPinning = (event) => event.shiftKey || byId("pin-tool").checked;

bench.onclick = (event) => {
  const node = sentence.nodeAt(event.target);
  if (node !== undefined) (isPinning(event) ? togglePin : regrow)(node);
};

bench.onkeydown = (event) => {
  const node = sentence.nodeAt(event.target);
  const key = event.key.toLowerCase();
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  if (key === (isChord ? "z" : "u")) undo();
  else if (isChord || node === undefined) return;
  else if (key === "p") togglePin(node);
  else if (key === "enter" || key === " ") (isPinning(event) ? togglePin : regrow)(node);
  else return;
  event.preventDefault();
};

bench.onpointerover = (event) => sentence.highlight(sentence.nodeAt(event.target), !isPinning(event));
bench.onpointerleave = () => sentence.highlight();
byId("undo").onclick = undo;
tabs.start(byId("views"), (panel) => (panel === "unfolding" ? unfolding.play() : unfolding.pause()));
