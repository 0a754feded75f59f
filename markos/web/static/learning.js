// Pasting or dropping a text, and following its training.

import * as api from "./api.js";
import { bringIntoView, button, byId, element } from "./dom.js";
import { complain, inPageTerms } from "./messages.js";
import * as models from "./models.js";
import { recall, remember } from "./tab-memory.js";

const POLL_MILLISECONDS = 250;
const MOST_CHOICES = 30;
const WHAT_TO_DROP = "Drop one file, such as a .txt, .epub or .csv, or a .zip of the folder.";
const form = byId("learn");
let maxUpload;
let file = null; // takes the place of the pasted text

const isBusy = () => byId("learn-fields").disabled;
const fail = (message) => complain(byId("learn-error"), message);

export function start(state) {
  maxUpload = state.max_upload;
  const isOurs = state.training.model === recall("training") || !state.models.length;
  const isRunning = state.training.state === "running";
  const pasted = recall("pasted");
  if (pasted || (isOurs && isRunning) || !models.chosen()) open();
  byId("text").value = pasted ?? "";
  remember("pasted", pasted);
  if (isOurs && (isRunning || recall("training"))) follow(api.state);
  listenToForm();
  listenForDrops();
}

function listenToForm() {
  byId("new-text").onclick = () => (form.hidden ? open() : isBusy() || close());
  byId("text").oninput = ({ target }) => remember("pasted", target.value);
  form.onsubmit = (event) => {
    event.preventDefault();
    upload();
  };
  byId("try-sample").onclick = () => follow(api.sample);
  byId("choose-file").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => {
    take([...target.files]);
    target.value = "";
  };
  byId("drop-file").onclick = () => hold(null);
  byId("cancel").onclick = () => {
    byId("cancel").disabled = true;
    api.cancel().catch((error) => fail(error.message));
  };
}

function listenForDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const invite = (isOver) => document.body.classList.toggle("dropping", isOver);
  document.ondragover = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    invite(true);
  };
  document.ondragleave = () => invite(false);
  document.ondrop = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    invite(false);
    if (form.hidden) open();
    const isFolder = [...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
    if (isFolder) fail(`That is a folder. ${WHAT_TO_DROP}`);
    else take([...event.dataTransfer.files]);
  };
}

// It always opens clean.
export function open() {
  close();
  form.hidden = false;
  byId("new-text").ariaExpanded = true;
  byId("text").focus({ preventScroll: true });
}

function close() {
  form.reset();
  hold(null);
  remember("pasted", null);
  byId("reading").open = false;
  form.hidden = true;
  byId("new-text").ariaExpanded = false;
}

function hold(chosen) {
  file = chosen;
  byId("text").hidden = byId("text").disabled = Boolean(file);
  byId("held").hidden = !file;
  byId("held-name").textContent = file?.name ?? "";
  byId("learn-choices").replaceChildren();
  fail(null);
}

function take([chosen, ...others]) {
  if (isBusy()) return fail("Another text is being learned. Wait for it, or cancel it.");
  if (others.length) return fail("Give one file here: a .zip can hold several.");
  if (!chosen) return;
  hold(chosen);
  upload();
}

async function upload() {
  const given = file ?? new File([byId("text").value], "pasted.txt");
  // A browser that is refused in mid-upload reports a broken connection, and not the reason.
  if (given.size > maxUpload) return fail(`The text is over ${maxUpload / 1e6} MB. Use markos train for one so large.`);
  const options = Object.fromEntries([
    ["name", given.name],
    ...[...new FormData(form)].filter(([, value]) => value.trim()),
  ]);
  await learn(given, options);
}

const learn = (given, options) =>
  follow(async () => {
    const bytes = await given.arrayBuffer().catch(() => {
      throw new Error(`${given.name} can’t be read, and may be a folder. ${WHAT_TO_DROP}`);
    });
    const answer = await api.train(bytes, options);
    return { ...answer, onDone: () => showReport(answer, given, options) };
  });

async function follow(begin) {
  setBusy(true);
  try {
    let state = await begin();
    const {
      onDone,
      training: { model },
    } = state;
    remember("training", model);
    while (state.training.state === "running" && state.training.model === model) {
      showProgress(state.training);
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      state = await api.state();
    }
    if (state.training.error) throw new Error(state.training.error);
    if (!state.models.some(({ id }) => id === model)) return;
    close();
    models.list(state);
    models.choose(model);
    onDone?.();
    byId("generate").focus({ preventScroll: true });
    scrollTo(0, 0);
  } catch (error) {
    showRefusal(error);
  } finally {
    remember("training", null);
    setBusy(false);
  }
}

function showRefusal({ message, columns = [], speakers = [] }) {
  const choice = (field) => (value) =>
    button(value, () => {
      form.elements[field].value = value;
      upload();
    });
  const choices = [...columns.map(choice("column")), ...speakers.slice(0, MOST_CHOICES).map(choice("speaker"))];
  byId("learn-choices").replaceChildren(...choices);
  byId("learning").hidden = true;
  fail(message);
  if (choices.length) bringIntoView(byId("learn-choices"));
}

// A speaker's own words can become another model, without the file being given again.
function showReport({ report, speakers }, given, options) {
  const only = (speaker) =>
    button(speaker, () => {
      open();
      hold(given);
      for (const [name, value] of Object.entries({ ...options, speaker })) {
        const field = form.elements[name];
        if (field) field[field.type === "checkbox" ? "checked" : "value"] = value;
      }
      upload();
    });
  const others = speakers.length > 1 ? speakers.slice(0, MOST_CHOICES).map(only) : [];
  byId("report").replaceChildren(
    element("p", {}, inPageTerms(report)),
    element("div", { className: "actions" }, others.length ? "Learn only from" : "", ...others),
  );
  byId("report").hidden = !report;
}

function setBusy(isOn) {
  byId("learn-fields").disabled = isOn;
  byId("learning").hidden = !isOn;
  if (!isOn) return;
  fail(null);
  byId("learn-choices").replaceChildren();
  byId("cancel").disabled = false;
  showProgress({ done: 0, total: 0 });
  bringIntoView(byId("learning"));
}

function showProgress({ done, total }) {
  if (done) Object.assign(byId("progress"), { max: total, value: done });
  else byId("progress").removeAttribute("value");
  const parsed = `Parsed ${done.toLocaleString("en")} of ${total.toLocaleString("en")} words`;
  const stage = !total ? "Reading…" : done < total ? parsed : "Building the grammar…";
  byId("progress-text").textContent = byId("cancel").disabled ? "Stopping…" : stage;
}
