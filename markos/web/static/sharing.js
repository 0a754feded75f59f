// Getting text out of the page.

import { element } from "./dom.js";

const NOTICE_MILLISECONDS = 1500;

export function copyOnClick(button, text) {
  const label = button.textContent;
  button.onclick = async () => {
    button.textContent = await navigator.clipboard.writeText(text()).then(
      () => "Copied",
      () => "Not allowed",
    );
    setTimeout(() => (button.textContent = label), NOTICE_MILLISECONDS);
  };
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
