// A list of tabs, each of which shows the panel that it controls.

import { byId, neighbour } from "./dom.js";

export function start(list, onChoice) {
  const tabs = [...list.children];
  const panelOf = (tab) => byId(tab.getAttribute("aria-controls"));

  function choose(chosen) {
    for (const tab of tabs) {
      Object.assign(tab, { ariaSelected: tab === chosen, tabIndex: tab === chosen ? 0 : -1 });
      panelOf(tab).hidden = tab !== chosen;
    }
    onChoice(panelOf(chosen).id);
  }

  for (const tab of tabs) tab.onclick = () => choose(tab);
  list.onkeydown = (event) => {
    const next = neighbour(tabs, event.target, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
    choose(next);
  };
  choose(tabs[0]);
}
