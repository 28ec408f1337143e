// The pad, the buttons for the keys that a screen offers, and the one that copies.

import { element } from "./dom.js";
import { bytesOf, focusKeys } from "./keyboard.js";

const REPEAT_AFTER = 350, REPEAT_EVERY = 160, COPIED_FOR = 2000; // ms
const COMMAND = { key: "/", label: "command", types: true };

const buttons = element("buttons", HTMLElement);
const copy = element("copy", HTMLButtonElement);

export class Controls {
  #send;
  #raise;
  #shown = "";
  #share = "";

  /**
   * @param {(bytes: string) => void} send
   * @param {() => void} raise Raises the keyboard.
   */
  constructor(send, raise) {
    this.#send = send;
    this.#raise = raise;
    for (const button of element("pad", HTMLElement).querySelectorAll("button")) {
      const key = button.dataset.key ?? "";
      pressAndHold(button, key !== "enter", () => send(bytesOf(key)));
    }
    copy.addEventListener("click", () => this.#copy());
  }

  /** @param {import("./connection.js").Offer} offer */
  follow(offer) {
    if (offer.share !== this.#share) {
      this.#share = offer.share;
      this.#labelCopy();
    }
    const offered = offer.buttons.filter(({ key }) => key !== COMMAND.key);
    if (offer.buttons.length) offered.push(COMMAND);
    const wanted = JSON.stringify(offered);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    buttons.replaceChildren(...offered.map((one) => this.#button(one)), copy);
  }

  /** @param {import("./connection.js").Button} offered */
  #button({ key, label, types }) {
    const button = document.createElement("button"), name = document.createElement("kbd");
    name.textContent = key === " " ? "space" : key;
    button.append(label, name);
    button.addEventListener("click", () => {
      this.#send(bytesOf(key));
      if (types) this.#raise();
    });
    return button;
  }

  #labelCopy() {
    copy.hidden = !this.#share;
    copy.textContent = this.#share.startsWith("http") ? "copy link" : "copy result";
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#share);
      copy.textContent = "copied";
      setTimeout(() => this.#labelCopy(), COPIED_FOR);
    } catch {
      prompt("Copy this:", this.#share); // a page without TLS has no clipboard
    }
    focusKeys();
  }
}

/**
 * A finger acts as it lands, and again while it stays. A screen reader only clicks.
 * @param {HTMLElement} button
 * @param {boolean} repeats
 * @param {() => void} act
 */
function pressAndHold(button, repeats, act) {
  let timer = 0, landed = false;
  /** @param {number} wait */
  const press = (wait) => {
    act();
    clearTimeout(timer);
    if (repeats) timer = setTimeout(press, wait, REPEAT_EVERY);
  };
  button.addEventListener("pointerdown", () => {
    landed = true;
    press(REPEAT_AFTER);
  });
  for (const event of ["pointerup", "pointercancel", "pointerleave"]) {
    button.addEventListener(event, () => clearTimeout(timer));
  }
  button.addEventListener("click", () => {
    if (!landed) act();
    landed = false;
  });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}
