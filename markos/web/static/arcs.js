// The dependency arcs, which the server draws.

import { byId } from "./dom.js";

const SMALLEST_SCALE = 0.75; // below this the labels can't be read, so the picture scrolls

export function show({ arcs }) {
  const picture = new DOMParser().parseFromString(arcs, "image/svg+xml").documentElement;
  picture.style.minWidth = `${picture.getAttribute("width") * SMALLEST_SCALE}px`;
  byId("arcs").replaceChildren(picture);
}
