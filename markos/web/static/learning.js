// Pasting or dropping a text, and following its training.

import * as api from "./api.js";
import { byId } from "./dom.js";

const POLL_MILLISECONDS = 250;
let maxUpload, onModel;

export function start(state, whenTrained) {
  [maxUpload, onModel] = [state.max_upload, whenTrained];
  const isRunning = state.training.state === "running";
  reveal(isRunning || !state.model);
  if (isRunning) follow(api.state);
  listenToForm();
  listenForDrops();
}

function listenToForm() {
  byId("new-text").onclick = () => reveal(byId("learn").hidden);
  byId("learn").onsubmit = (event) => {
    event.preventDefault();
    upload([new File([byId("text").value], "pasted.txt")]);
  };
  byId("choose-file").onclick = () => byId("file").click();
  byId("file").onchange = async ({ target }) => {
    await upload([...target.files]);
    target.value = "";
  };
  byId("cancel").onclick = () => {
    byId("cancel").disabled = true;
    api.cancel().catch(complain);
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
    reveal(true);
    upload([...event.dataTransfer.files]);
  };
}

function reveal(isShown) {
  byId("learn").hidden = !isShown;
  byId("new-text").ariaExpanded = isShown;
  if (isShown) byId("text").focus();
}

function complain({ message }) {
  byId("learn-error").textContent = message;
}

async function upload([file, ...others]) {
  if (!file || byId("learn-fields").disabled) return;
  if (others.length) return complain({ message: "Give one file here. For several, use markos train." });
  // A browser that is refused in mid-upload reports a broken connection, and not the reason.
  if (file.size > maxUpload) {
    return complain({ message: `The text is over ${maxUpload / 1e6} MB. Use markos train for one so large.` });
  }
  const options = { name: file.name, column: byId("column").value, ...(byId("lines").checked && { lines: "" }) };
  await follow(() => api.train(file, options));
}

async function follow(begin) {
  setBusy(true);
  try {
    let state = await begin();
    while (state.training.state === "running") {
      showProgress(state.training);
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      state = await api.state();
    }
    if (state.training.error) throw new Error(state.training.error);
    if (state.training.state === "done") {
      reveal(false);
      onModel(state.model);
      byId("generate").focus();
    }
  } catch (error) {
    complain(error);
  } finally {
    setBusy(false);
  }
}

function setBusy(isBusy) {
  byId("learn-fields").disabled = isBusy;
  byId("learning").hidden = !isBusy;
  if (!isBusy) return;
  byId("learn-error").textContent = "";
  byId("cancel").disabled = false;
  showProgress({ done: 0, total: 0 });
}

function showProgress({ done, total }) {
  if (done) Object.assign(byId("progress"), { max: total, value: done });
  else byId("progress").removeAttribute("value");
  const parsed = `Parsed ${done.toLocaleString("en")} of ${total.toLocaleString("en")} words`;
  const stage = !total ? "Reading…" : done < total ? parsed : "Building the grammar…";
  byId("progress-text").textContent = byId("cancel").disabled ? "Stopping…" : stage;
}
