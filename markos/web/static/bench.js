// The draft in hand: regrowing, redoing, pinning, locking and undoing.

import * as api from "./api.js";
import * as choices from "./choices.js";
import { bringIntoView, byId } from "./dom.js";
import * as explanation from "./explanation.js";
import { star } from "./favourites.js";
import * as lines from "./lines.js";
import { complain, inPageTerms } from "./messages.js";
import { copyOnClick } from "./sharing.js";

const bench = byId("bench");
let draft = null;

export const current = () => draft;
const isBusy = () => bench.ariaBusy === "true";
const toggled = (items, item) => (items.includes(item) ? items.filter((each) => each !== item) : [...items, item]);

export function open(chosen) {
  draft = chosen;
  bench.hidden = !draft;
  if (draft) show({ line: 0, word: 0 });
  bench.dispatchEvent(new Event("opened"));
}

export function take(chosen) {
  open(chosen);
  lines.focus();
}

export function markCurrent() {
  for (const each of document.querySelectorAll(".passage")) each.ariaCurrent = each.value === draft?.id;
}

function show(cursor = lines.cursor(), isFresh = () => false) {
  const hadFocus = byId("lines").contains(document.activeElement);
  choices.close();
  bench.classList.toggle("poem", draft.version.piece.is_poem);
  lines.show(draft.version, cursor, isFresh);
  if (hadFocus) lines.focus({ preventScroll: true });
  explanation.show(draft, lines.cursor().line);
  byId("bench-favourite").replaceChildren(star(draft.text));
  byId("undo").ariaDisabled = !draft.canStep(-1);
  byId("restore").ariaDisabled = !draft.canStep(1);
  byId("bench-status").textContent = draft.version.piece.lines[lines.cursor().line].text;
  byId("bench-error").textContent = byId("bench-notices").textContent = "";
}

// A refusal is shown under the line that it is about.
async function busyWith(line, work) {
  if (isBusy()) return;
  const own = draft;
  bench.ariaBusy = true;
  byId("bench-error").textContent = "";
  try {
    await work(own);
  } catch (error) {
    if (own !== draft) return;
    lines.row(line).after(byId("bench-error"));
    complain(byId("bench-error"), error.message);
  } finally {
    bench.ariaBusy = false;
  }
}

function checkUnlocked(line) {
  if (draft.version.locks.includes(line)) throw new Error("That line is locked. Unlock it to change it.");
}

// Asking for more adds to the `earlier` options.
const offer = ({ line, word }, earlier = []) =>
  busyWith(line, async (own) => {
    if (!earlier.length) choices.close();
    checkUnlocked(line);
    const { pins, locks, piece } = own.version;
    const { options } = await api.offer(own.recipe(), { line, word, pins: pins[line], locks });
    own.see(options.map((option) => option.piece.lines[line].text));
    if (own !== draft) return;
    lines.moveTo({ line, word });
    const all = [...earlier, ...options];
    const onMore = () => offer({ line, word }, all);
    choices.show({ piece, line, word, options: all, focused: earlier.length, onChoice: choose, onMore });
  });

// Pins follow their words in the line that was regrown, and stay in the lines that are unchanged.
function choose({ edit, piece, same, pins: moved }) {
  if (isBusy()) return;
  const before = draft.version;
  const isSame = (line) => piece.lines[line].text === before.piece.lines[line].text;
  const pins = before.pins.map((own, line) => (isSame(line) ? own : line === edit.line ? moved : []));
  const stayed = new Set(same.map(([, now]) => now));
  const isFresh = (line, word) => !isSame(line) && !(line === edit.line && stayed.has(word));
  const word = piece.lines[edit.line].words.findIndex((_, at) => isFresh(edit.line, at));
  draft.add({ piece, edits: [edit], pins });
  show({ line: edit.line, word: word < 0 ? edit.word : word }, isFresh);
  lines.focus();
}

// Several lines are redone as one step, passing over any that nothing else fits.
const redo = (wanted) =>
  busyWith(wanted[0] ?? 0, async (own) => {
    const before = own.version;
    const hasPins = (line) => before.pins[line].length > 0;
    if (!wanted.length) throw new Error("Every line is locked, or has a pinned word. Free one to redo it.");
    checkUnlocked(wanted[0]);
    if (hasPins(wanted[0])) throw new Error("That line has a pinned word. Unpin it, or click a phrase instead.");
    const locks = [...before.pins.keys()].filter((line) => hasPins(line) || before.locks.includes(line));
    const [edits, told] = [[], new Set()];
    let [piece, refusal] = [before.piece, null];
    const isNew = (line) => piece.lines[line].text !== before.piece.lines[line].text;
    for (const line of wanted) {
      if (isNew(line) || own !== draft) continue;
      const { options = [], notices = [] } = await api
        .offer(own.recipe(edits), { line, locks })
        .catch((error) => (refusal = error));
      piece = options[0]?.piece ?? piece;
      edits.push(...options.map(({ edit }) => edit));
      for (const notice of notices) told.add(notice);
    }
    if (!edits.length) throw refusal;
    own.add({ piece, edits });
    own.see(piece.lines.filter((_, line) => isNew(line)).map(({ text }) => text));
    if (own !== draft) return;
    show({ line: wanted[0], word: 0 }, isNew);
    byId("bench-notices").textContent = inPageTerms([...told].join(" "));
  });

function change(changes, cursor) {
  if (isBusy()) return;
  draft.add(changes);
  show(cursor);
}

const togglePin = ({ line, word }) =>
  change({ pins: draft.version.pins.with(line, toggled(draft.version.pins[line], word)) }, { line, word });
const toggleLock = (cursor) => change({ locks: toggled(draft.version.locks, cursor.line) }, cursor);

function step(by) {
  if (isBusy() || !draft.canStep(by)) return;
  draft.step(by);
  show();
}

const isPinning = (event) => event.shiftKey || byId("pin-tool").checked;
const placeAt = (target) => lines.placeAt(target) ?? explanation.placeAt(target);

bench.onclick = (event) => {
  const place = placeAt(event.target);
  if (!place) return;
  if (place.word !== undefined) (isPinning(event) ? togglePin : offer)(place);
  else if (event.target.closest(".lock")) toggleLock({ line: place.line, word: 0 });
  else if (event.target.closest(".redo, .rest")) redo([place.line]);
};

bench.onkeydown = (event) => {
  const place = lines.placeAt(event.target);
  const key = event.key.toLowerCase();
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  const { is_poem } = draft.version.piece;
  if (key === (isChord ? "z" : "u")) step(event.shiftKey ? 1 : -1);
  else if (isChord || place?.word === undefined) return;
  else if (key === "p") togglePin(place);
  else if (key === "enter" || key === " ") (isPinning(event) ? togglePin : offer)(place);
  else if (key === "r" && is_poem) redo([place.line]);
  else if (key === "l" && is_poem) toggleLock(place);
  else if (key === "s") byId("bench-favourite").firstChild.click();
  else return;
  event.preventDefault();
};

bench.onpointerover = (event) => lines.highlight(placeAt(event.target), !isPinning(event));
bench.onpointerleave = () => lines.highlight();
byId("lines").addEventListener("focusin", ({ target }) => {
  const place = lines.placeAt(target);
  if (place?.word === undefined) return;
  explanation.show(draft, place.line);
  explanation.scrollTo(place.word);
  if (target.matches(":focus-visible")) bringIntoView(target);
});
byId("undo").onclick = () => step(-1);
byId("restore").onclick = () => step(1);
byId("redo-unlocked").onclick = () => {
  const { pins, locks } = draft.version;
  redo([...pins.keys()].filter((line) => !locks.includes(line) && !pins[line].length));
};
copyOnClick(byId("copy-draft"), () => draft.text);
