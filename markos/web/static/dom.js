// Building elements. Strings become text nodes, so nothing from a user's text is ever read as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The item that an arrow, Home or End leads to; undefined for any other key.
export function neighbour(items, current, key) {
  const at = items.indexOf(current);
  const place = { ArrowLeft: at - 1, ArrowRight: (at + 1) % items.length, Home: 0, End: -1 }[key];
  return place === undefined ? undefined : items.at(place);
}

export const button = (label, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, label);

export const bringIntoView = (target) => target.scrollIntoView({ block: "nearest", inline: "nearest" });

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
