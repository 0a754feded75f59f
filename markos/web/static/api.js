// The server's routes. A failure is an Error whose message is fit to show.

async function call(route, options) {
  const response = await fetch(`/api/${route}`, options).catch(() => {
    throw new Error("The playground has stopped. Run markos serve again.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

const post = (route, body) =>
  call(route, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

export const state = () => call("state");
export const train = (file, options) => call(`train?${new URLSearchParams(options)}`, { method: "POST", body: file });
export const cancel = () => post("cancel");
export const generate = (order) => post("generate", order);
export const regrow = (key, node, pins) => post("regrow", { key, node, pins });
export const chain = (order, context) => post("chain", { order, context });
