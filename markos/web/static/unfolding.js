// Playing a sentence's steps from (ROOT).

import { byId, element } from "./dom.js";

const STEP_MILLISECONDS = 650;
const PLACEHOLDER = /^\((ROOT|.+?)(?:\/([^/]+))?\)$/;
const slider = byId("step");
let steps = [];
let timer = null;

export function show(shown) {
  steps = shown;
  slider.max = steps.length - 1;
  goTo(0);
  if (!byId("unfolding").hidden) play();
}

export function play() {
  pause();
  if (!steps.length) return;
  if (isAtEnd()) goTo(0);
  byId("play").textContent = "Pause";
  timer = setInterval(() => {
    goTo(slider.valueAsNumber + 1);
    if (isAtEnd()) pause();
  }, STEP_MILLISECONDS);
}

export function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

const isAtEnd = () => slider.valueAsNumber === steps.length - 1;

function goTo(step) {
  slider.value = step;
  byId("step-count").textContent = `${step + 1} of ${steps.length}`;
  const { row, graft } = steps[step];
  byId("stage").replaceChildren(...(isAtEnd() ? [row] : typesetAll(row)));
  byId("graft").replaceChildren(...(graft ? typesetAll(`← ${graft}`) : []));
}

const typesetAll = (text) => text.split(" ").flatMap((piece) => [typeset(piece), " "]);

function typeset(piece) {
  const [, word, tag] = piece.match(PLACEHOLDER) ?? [];
  if (!word) return piece;
  return element("span", { className: "placeholder" }, `(${word}`, tag ? element("small", {}, `/${tag}`) : "", ")");
}

byId("play").onclick = () => (timer === null ? play() : pause());
slider.oninput = () => {
  pause();
  goTo(slider.valueAsNumber);
};
