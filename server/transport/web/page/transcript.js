// Text that scrolls: described mode, line mode and farewells. It is a live region.

import { element } from "./dom.js";

const MAX_LINES = 500;

const log = element("transcript", HTMLElement);
let unfinished = "";

/** @param {string} text */
export function append(text) {
  const lines = (unfinished + text).split("\r\n");
  unfinished = lines.pop() ?? "";
  for (const line of lines) {
    log.appendChild(document.createElement("p")).textContent = line;
  }
  while (log.children.length > MAX_LINES) log.firstChild?.remove();
  log.scrollTop = log.scrollHeight;
}

export function clear() {
  unfinished = "";
  if (log.firstChild) log.replaceChildren();
}
