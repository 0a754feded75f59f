// The server's routes. A failure is an Error whose message is fit to show, with any choices that came with it.

async function call(route, query = {}, options = {}) {
  const response = await fetch(`/api/${route}?${new URLSearchParams(query)}`, options).catch(() => {
    throw new Error("The playground has stopped. Run markos serve again.");
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error), answer);
  return answer;
}

const post = (route, body, query) =>
  call(route, query, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

export const state = () => call("state");
export const train = (bytes, options) => call("train", options, { method: "POST", body: bytes });
export const sample = () => post("sample");
export const cancel = () => post("cancel");
export const removeModel = (model) => post("remove_model", null, { model });

export const avoided = (typed) => post("avoided", typed);
export const generate = (order) => post("generate", order);
export const chain = (order, context) => post("chain", { order, context });
export const offer = (recipe, edit) => post("offer", { recipe, edit });
export const explain = (recipe, line) => post("explain", { recipe, line });

export const favourites = () => call("favourites");
export const star = (change) => post("star", change);
export const drafts = (model) => call("drafts", { model });
export const draft = (model, id) => call("draft", { model, id });
export const saveDraft = (model, draft) => post("save_draft", draft, { model });
export const deleteDraft = (model, id) => post("delete_draft", null, { model, id });
