// A sentence or poem with all of its versions. From its first change, the server keeps it.

import * as api from "./api.js";

const RETRY_MILLISECONDS = 3000;
const inUse = new Set();

// Sends "change" whenever any draft has changed, been saved or failed to be.
export const events = new EventTarget();
const announce = () => events.dispatchEvent(new Event("change"));

export const unsaved = () => [...inUse].filter((draft) => draft.isKept && !draft.isSaved);

export class Draft {
  isKept = false;
  isSaved = false;
  revision = 0;
  failure = null;
  #isSaving = false;
  #changes = 0;

  // `work` has the order, the lines that have been seen, the versions, and which of them is shown.
  constructor({ id, work, ...rest }) {
    Object.assign(this, { id, work }, rest);
    inUse.add(this);
  }

  static of(order, piece) {
    const version = { piece, edits: [], pins: piece.lines.map((line) => line.pins ?? []), locks: [] };
    const id = crypto.randomUUID().replaceAll("-", "");
    return new Draft({ id, work: { order, seen: piece.lines.map(({ text }) => text), versions: [version], at: 0 } });
  }

  // From what `stored` gave, or from an id alone.
  static async load(model, stored) {
    const open = [...inUse].find(({ id }) => id === stored.id);
    if (open && !open.isSaved) return open;
    if (stored.work) return new Draft(stored).save();
    const { id, revision, work } = await api.draft(model, stored.id);
    const draft = [...inUse].find((each) => each.id === id) ?? new Draft({ id, work });
    return Object.assign(draft, { revision, work, isKept: true, isSaved: true });
  }

  static forget(model) {
    for (const draft of [...inUse].filter((each) => each.model === model)) {
      draft.isKept = false;
      inUse.delete(draft);
    }
  }

  get stored() {
    const { id, revision, isKept, work } = this;
    return this.isSaved ? { id } : { id, revision, isKept, work };
  }

  get model() {
    return this.work.order.model;
  }

  get version() {
    return this.work.versions[this.work.at];
  }

  get text() {
    return this.version.piece.text;
  }

  // How the server can make the version that is shown, and then any `more` edits.
  recipe(more = []) {
    const { order, seen, versions, at } = this.work;
    const edits = [...versions.slice(0, at + 1).flatMap((version) => version.edits), ...more];
    return { order, text: versions[0].piece.text, edits, seen };
  }

  see(lines) {
    this.work.seen.push(...lines);
    this.#changed();
  }

  add(changes) {
    const { work } = this;
    work.versions = [...work.versions.slice(0, work.at + 1), { ...this.version, edits: [], ...changes }];
    this.step(1);
  }

  canStep(by) {
    return this.work.at + by in this.work.versions;
  }

  step(by) {
    this.work.at += by;
    this.keep();
  }

  keep() {
    this.isKept = true;
    this.#changed();
  }

  async delete() {
    await api.deleteDraft(this.model, this.id);
    this.isKept = this.isSaved = false;
    announce();
  }

  #changed() {
    this.#changes += 1;
    this.isSaved = false;
    this.save();
    announce();
  }

  save() {
    if (this.isKept && !this.isSaved && !this.#isSaving) this.#send();
    return this;
  }

  async #send() {
    const { id, revision, text, work } = this;
    const changes = this.#changes;
    this.#isSaving = true;
    try {
      const saved = await api.saveDraft(this.model, { id, revision, text, work });
      Object.assign(this, { id: saved.id, revision: saved.revision, failure: null });
      this.isSaved = changes === this.#changes;
    } catch (error) {
      this.failure = error.message;
    }
    this.#isSaving = false;
    if (this.failure) setTimeout(() => this.save(), RETRY_MILLISECONDS);
    else this.save();
    announce();
  }
}
