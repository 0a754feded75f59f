// Starred sentences and poems, which the browser remembers.

import { byId, element } from "./dom.js";
import { copyOnClick, download } from "./sharing.js";

const STORAGE_KEY = "markos favourites";
let favourites = recall();

function recall() {
  try {
    return new Set(JSON.parse(localStorage.getItem(STORAGE_KEY)));
  } catch {
    return new Set();
  }
}

function remember() {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify([...favourites]));
  } catch {
    // Where storage is off or full, favourites last as long as the page.
  }
}

export function star(text) {
  const button = element("button", { type: "button", className: "star", ariaLabel: "Favourite", title: "Favourite" });
  button.value = text;
  button.ariaPressed = favourites.has(text);
  button.onclick = () => {
    if (!favourites.delete(text)) favourites.add(text);
    remember();
    show();
  };
  return button;
}

// An item for any list of sentences or poems.
export const entry = (text, ...content) => element("li", {}, element("div", {}, ...content), star(text));
export const plainEntry = (text) => entry(text, element("p", { dir: "auto" }, text));

function show() {
  const hadFocus = byId("favourites").contains(document.activeElement);
  byId("kept").hidden = !favourites.size;
  byId("favourites").replaceChildren(...Array.from(favourites, plainEntry));
  for (const button of document.querySelectorAll(".star")) button.ariaPressed = favourites.has(button.value);
  if (hadFocus) (byId("favourites").querySelector(".star") ?? byId("generate")).focus();
}

const asText = () => `${[...favourites].join("\n\n")}\n`;

copyOnClick(byId("copy-favourites"), asText);
byId("download-favourites").onclick = () => download("favourites.txt", asText());
// Another tab has changed them.
window.onstorage = () => {
  favourites = recall();
  show();
};
show();
