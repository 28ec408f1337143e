/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}`);
  return found;
}

/** Whether the page shows its pad and buttons. */
export const isTouch = () => document.body.classList.contains("touch");

/** The text that the player has selected. */
export const selected = () => String(getSelection() ?? "");
