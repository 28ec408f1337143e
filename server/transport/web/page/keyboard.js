// Keys, pastes and input methods, as the bytes that a terminal would send.

import { element, isTouch, selected } from "./dom.js";

const MAX_PASTE = 10_000; // characters

/** @type {Record<string, string>} By the server's names for them. */
const CODES = {
  up: "\x1b[A", down: "\x1b[B", right: "\x1b[C", left: "\x1b[D", home: "\x1b[H", end: "\x1b[F",
  "page-up": "\x1b[5~", "page-down": "\x1b[6~", delete: "\x1b[3~",
  enter: "\r", tab: "\t", backspace: "\x7f",
  escape: "\x1b[27u", // a lone ESC would be waited on, as the start of a sequence
};
const LINE_EDITING = "aeku"; // with Ctrl. The browser keeps all other chords

const sink = element("keys", HTMLTextAreaElement);

/** @param {string} key A character, or the server's name for a key. */
export function bytesOf(key) {
  if (/^ctrl-[a-z]$/.test(key)) return String.fromCharCode(key.charCodeAt(5) - 96);
  return Object.hasOwn(CODES, key) ? CODES[key] : key;
}

/** @param {string} text */
export function asPaste(text) {
  return `\x1b[200~${text.slice(0, MAX_PASTE).replaceAll("\x1b", "")}\x1b[201~`;
}

/** On a phone that would raise the keyboard. */
export function focusKeys() {
  if (!isTouch()) sink.focus({ preventScroll: true });
}

/**
 * @param {(bytes: string) => void} send
 * @param {() => import("./connection.js").Offer} offered
 */
export function listenToKeys(send, offered) {
  document.addEventListener("keydown", (event) => {
    const key = keyOf(event, offered());
    if (!key) return;
    event.preventDefault();
    focusKeys();
    send(bytesOf(key));
  });
  document.addEventListener("paste", (event) => {
    if (event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    send(asPaste(event.clipboardData?.getData("text/plain") ?? ""));
  });

  // Input methods, dead keys and dictation put their text in the sink.
  const flush = () => {
    sink.classList.remove("composing");
    if (sink.value) send(offered().line === null ? sink.value : asPaste(sink.value));
    sink.value = "";
  };
  sink.addEventListener("compositionstart", () => sink.classList.add("composing"));
  sink.addEventListener("compositionend", flush);
  sink.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) flush();
  });
  element("stage", HTMLElement).addEventListener("click", () => selected() || focusKeys());
  focusKeys();
}

/**
 * The key that is meant for the game, if any.
 * @param {KeyboardEvent} event
 * @param {import("./connection.js").Offer} offer
 */
function keyOf(event, offer) {
  const { key, target } = event;
  if (event.isComposing || event.keyCode === 229 || target instanceof HTMLInputElement) return null;
  if (target instanceof HTMLButtonElement && (key === "Enter" || key === " ")) return null;
  const isCharacter = [...key].length === 1;
  // AltGr is Ctrl and Alt on Windows, and a Mac's Option key gives characters such as @.
  const altTypes = event.altKey && (event.ctrlKey || !/^[a-z0-9]$/i.test(key));
  if (isCharacter && altTypes && !event.metaKey) return key;
  if (event.altKey || event.metaKey) return null;
  /** @param {string} name */
  const isOffered = (name) => offer.buttons.some((button) => button.key === name);
  if (event.ctrlKey) {
    const edits = offer.line !== null && isCharacter && LINE_EDITING.includes(key);
    return edits || isOffered(`ctrl-${key}`) ? `ctrl-${key}` : null;
  }
  if (isCharacter) return key;
  const name = key.replace("Arrow", "").replace("Page", "page-").toLowerCase();
  if (name === "tab") return isOffered(name) && !event.shiftKey ? name : null; // or it moves focus
  return Object.hasOwn(CODES, name) ? name : null;
}
