// Starred sentences and poems, which the server keeps whatever the model.

import * as api from "./api.js";
import { button, byId, element } from "./dom.js";
import { complain, offerUndo } from "./messages.js";
import { copyOnClick, download } from "./sharing.js";

const BROWSER_KEY = "markos favourites"; // where version 0.1 kept them
let favourites = [];
let waiting = Promise.resolve();

// Requests take turns, so that the last answer is the latest.
function request(send) {
  byId("favourites").ariaBusy = true;
  const turn = (waiting = waiting.then(async () => {
    try {
      ({ favourites } = await send());
      byId("favourites-error").textContent = "";
      show();
    } catch (error) {
      complain(byId("favourites-error"), error.message);
    }
    if (turn === waiting) byId("favourites").ariaBusy = false;
  }));
  return turn;
}

export const load = () =>
  request(async () => {
    const earlier = localStorage.getItem(BROWSER_KEY);
    const answer = await (earlier ? api.star({ add: JSON.parse(earlier) }) : api.favourites());
    localStorage.removeItem(BROWSER_KEY);
    return answer;
  });

const toggle = (text) =>
  request(async () => {
    const place = favourites.indexOf(text);
    if (place < 0) return api.star({ add: [text] });
    const answer = await api.star({ remove: [text] });
    offerUndo("Removed a favourite.", () => request(() => api.star({ add: [text], place })));
    return answer;
  });

export const star = (text) =>
  button("", () => toggle(text), {
    className: "icon star",
    ariaLabel: "Favourite",
    title: "Favourite",
    value: text,
    ariaPressed: favourites.includes(text),
  });

export const plainEntry = (text) =>
  element("li", {}, element("div", {}, element("p", { dir: "auto" }, text)), star(text));

function show() {
  const list = byId("favourites");
  const hadFocus = list.contains(document.activeElement);
  byId("kept").hidden = !favourites.length;
  if (JSON.stringify([...list.querySelectorAll(".star")].map(({ value }) => value)) !== JSON.stringify(favourites)) {
    list.replaceChildren(...favourites.map(plainEntry));
    if (hadFocus) byId("undo-bar").querySelector("button")?.focus();
  }
  for (const each of document.querySelectorAll(".star")) each.ariaPressed = favourites.includes(each.value);
}

const asText = () => `${favourites.join("\n\n")}\n`;

copyOnClick(byId("copy-favourites"), asText);
byId("download-favourites").onclick = () => download("favourites.txt", asText());
// Another tab may have changed them.
window.addEventListener("focus", () => api.favourites().then(load, () => {}));
