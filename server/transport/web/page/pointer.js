// Taps and clicks on the screen: on a menu's rows, or as mouse reports where a screen asks.

import { element, selected } from "./dom.js";
import { bytesOf } from "./keyboard.js";

const DRAG = 32; // added to a report's button
const WHEEL_UP = 64, WHEEL_DOWN = 65;
const WHEEL_STEP = 50; // pixels
const ANSWER_WAIT = 2000; // ms

const box = element("screen", HTMLElement);

export class Pointer {
  /** @type {import("./connection.js").Menu | null} */
  #menu = null;
  #unsureUntil = 0; // from a tap until its answer, the cursor is not where the menu says
  #send;
  #grid;
  #screen;
  #held = -1; // the button, during a drag
  #reported = "";
  #wheel = 0;

  /**
   * @param {(bytes: string) => void} send
   * @param {import("./grid.js").Grid} grid
   * @param {import("./screen.js").Screen} screen
   */
  constructor(send, grid, screen) {
    this.#send = send;
    this.#grid = grid;
    this.#screen = screen;
    box.addEventListener("click", (event) => this.#choose(event));
    box.addEventListener("wheel", (event) => this.#scroll(event), { passive: true });
    box.addEventListener("contextmenu", (event) => grid.wantsMouse && event.preventDefault());
    box.addEventListener("pointerdown", (event) => {
      if (!grid.wantsMouse || event.shiftKey) return; // Shift selects text, as in a terminal
      event.preventDefault();
      box.setPointerCapture(event.pointerId);
      this.#report((this.#held = event.button), event, "M");
    });
    box.addEventListener("pointermove", (event) => {
      box.style.cursor = this.#rowAt(event) === null ? "" : "pointer";
      if (this.#held >= 0) this.#report(this.#held + DRAG, event, "M");
    });
    box.addEventListener("lostpointercapture", (event) => {
      if (this.#held >= 0) this.#report(this.#held, event, "m");
      this.#held = -1;
    });
  }

  /** @param {import("./connection.js").Offer} offer */
  follow(offer) {
    this.#menu = offer.line === null ? offer.menu : null;
    this.#unsureUntil = 0;
  }

  /** @param {MouseEvent} event */
  #rowAt(event) {
    const menu = this.#menu, { x, y } = this.#screen.cellAt(event);
    if (!menu || this.#grid.wantsMouse || x < menu.x || x >= menu.x + menu.columns) return null;
    return y >= menu.y && y < menu.y + menu.rows ? y - menu.y : null;
  }

  /** @param {MouseEvent} event */
  #choose(event) {
    const row = this.#rowAt(event);
    if (row === null || !this.#menu || event.timeStamp < this.#unsureUntil || selected()) return;
    const steps = row - this.#menu.cursor;
    if (steps) this.#unsureUntil = event.timeStamp + ANSWER_WAIT;
    this.#send(bytesOf(steps < 0 ? "up" : "down").repeat(Math.abs(steps)) + bytesOf("enter"));
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    if (event.ctrlKey) return; // it zooms
    this.#wheel += event.deltaMode ? event.deltaY * WHEEL_STEP : event.deltaY;
    if (Math.abs(this.#wheel) < WHEEL_STEP) return;
    const up = this.#wheel < 0;
    if (this.#grid.wantsMouse) this.#report(up ? WHEEL_UP : WHEEL_DOWN, event, "M");
    else if (this.#menu) this.#send(bytesOf(up ? "up" : "down"));
    this.#wheel = 0;
  }

  /**
   * @param {number} button
   * @param {MouseEvent} event
   * @param {"M" | "m"} final Down or up.
   */
  #report(button, event, final) {
    const { x, y } = this.#screen.cellAt(event);
    const place = `${Math.max(x, 0) + 1};${Math.max(y, 0) + 1}`;
    if (!(button & DRAG) || place !== this.#reported) this.#send(`\x1b[<${button};${place}${final}`);
    this.#reported = place;
  }
}
