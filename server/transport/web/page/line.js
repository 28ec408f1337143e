// A real text field for the line that is being typed: on a phone, and for a screen reader.

import { element } from "./dom.js";
import { asPaste, bytesOf, focusKeys } from "./keyboard.js";

const form = element("line", HTMLFormElement);
const label = element("label", HTMLElement);
const field = element("field", HTMLInputElement);

export class Line {
  #send;
  #sent = ""; // what the server's own line holds
  #live = false; // whether the server follows each change, as a search does
  #asked = false; // whether the server has a line open
  #always = false; // in line mode

  /** @param {(bytes: string) => void} send */
  constructor(send) {
    this.#send = send;
    field.addEventListener("input", () => this.#live && this.#catchUp());
    field.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Escape" && !isComposing) this.#cancel();
    });
    element("cancel", HTMLElement).addEventListener("click", () => this.#cancel());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#catchUp();
      this.#finish("enter");
    });
  }

  get open() {
    return !form.hidden;
  }

  /** Within a tap, before the server has answered: only then will a phone raise its keyboard. */
  raise() {
    if (!this.open) field.value = this.#sent = label.textContent = "";
    form.hidden = false;
    field.focus({ preventScroll: true });
  }

  /**
   * @param {import("./connection.js").Offer} offer
   * @param {boolean} fullScreen
   * @param {boolean} wanted Whether this device types in the field, and not on the screen.
   */
  follow(offer, fullScreen, wanted) {
    const asked = wanted && offer.line !== null;
    this.#live = fullScreen;
    this.#always = asked && !fullScreen && !offer.described;
    if (asked && (!this.#asked || (offer.line !== label.textContent && !this.open))) {
      const early = this.open && field.value;
      this.raise();
      if (!early) field.value = this.#sent = offer.typed;
    } else if (this.#asked && !asked) {
      this.#close();
    }
    this.#asked = asked;
    if (asked) label.textContent = offer.line;
    field.ariaLabel = offer.line === "/" ? "Command" : offer.line || "A line to send";
  }

  #catchUp() {
    const text = field.value, added = text.startsWith(this.#sent);
    const change = added ? text.slice(this.#sent.length) : text;
    this.#send((added ? "" : bytesOf("ctrl-u")) + (change && asPaste(change)));
    this.#sent = text;
  }

  /** Where text scrolls, an empty line is the only way out. */
  #cancel() {
    this.#finish(this.#live ? "escape" : "enter");
  }

  /** @param {string} key */
  #finish(key) {
    this.#send(bytesOf(key));
    field.value = this.#sent = "";
    if (!this.#always) this.#close();
  }

  #close() {
    field.blur();
    form.hidden = true;
    focusKeys();
  }
}
