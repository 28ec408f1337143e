// The WebSocket: who we are, and coming back to the same game. ../terminal.py has its messages.

/**
 * @typedef {{key: string, label: string, types: boolean}} Button
 * @typedef {{x: number, y: number, columns: number, rows: number, cursor: number}} Menu
 * @typedef {object} Offer
 * @property {Button[]} buttons
 * @property {Menu | null} menu
 * @property {string | null} line
 * @property {string} typed
 * @property {string} share
 * @property {string} way_back
 * @property {boolean} described
 *
 * @typedef {object} Page
 * @property {() => {columns: number, rows: number}} size
 * @property {() => void} reset A new visit begins.
 * @property {(text: string) => void} write
 * @property {() => void} draw
 * @property {(offer: Offer) => void} offer
 * @property {(message: string, ended: boolean) => void} status
 */

const ENDED = 1000; // the server has said goodbye, so only the player may start again
const CHUNK = 1024; // bytes in a message
const MAX_LINK = 400;
const FIRST_WAIT = 250, LONGEST_WAIT = 15_000, PROBE_WAIT = 3000, OPEN_WAIT = 15_000; // ms

/** @type {Offer} */
export const NO_OFFER = {
  buttons: [], menu: null, line: null, typed: "", share: "", way_back: "", described: false,
};

/** Where a browser forbids storage, values last as long as the page. */
class Kept {
  #value = "";

  /**
   * @param {"localStorage" | "sessionStorage"} storage
   * @param {string} name
   */
  constructor(storage, name) {
    this.storage = storage;
    this.name = `mazehall.${name}`;
  }

  get value() {
    try {
      return window[this.storage].getItem(this.name) ?? this.#value;
    } catch {
      return this.#value;
    }
  }

  set value(value) {
    this.#value = value;
    try {
      window[this.storage].setItem(this.name, value);
    } catch {
      // It is kept in memory.
    }
  }
}

const secret = new Kept("localStorage", "secret");
const wayBack = new Kept("sessionStorage", "way-back");

function ownSecret() {
  if (!/^[0-9a-f]{64}$/.test(secret.value)) {
    const bytes = crypto.getRandomValues(new Uint8Array(32));
    secret.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }
  return secret.value;
}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0; // for the next try, or for giving up on a silent socket
  #wait = FIRST_WAIT;
  #ended = false;
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    addEventListener("hashchange", () => this.open());
    for (const event of ["online", "pageshow"]) addEventListener(event, () => this.#wake());
    document.addEventListener("visibilitychange", () => this.#wake());
  }

  open() {
    this.#abandon();
    this.#ended = false;
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    const decoder = new TextDecoder();
    let begun = false;
    this.#after(OPEN_WAIT, () => this.#retry(""));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      const link = location.hash.slice(1, MAX_LINK);
      const who = { secret: ownSecret(), link, way_back: wayBack.value };
      this.tell({ type: "hello", ...who, ...this.#page.size() });
    };
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#timer);
      if (!begun) this.#begin();
      begun = true;
      this.#take(data, decoder);
    };
    socket.onclose = ({ code, reason }) => {
      this.#ended = code === ENDED;
      if (!this.#ended) return this.#retry(reason);
      this.#abandon();
      this.#page.status("", true);
    };
  }

  /** @param {string} keys As a terminal would send them. */
  send(keys) {
    const bytes = new TextEncoder().encode(keys);
    for (let at = 0; at < bytes.length; at += CHUNK) this.#send(bytes.subarray(at, at + CHUNK));
  }

  /** @param {{type: string} & Record<string, unknown>} message */
  tell(message) {
    this.#send(JSON.stringify(message));
  }

  /** @param {string | Uint8Array<ArrayBuffer>} data */
  #send(data) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(data);
  }

  #begin() {
    // The link is used up, so that a reload goes back to the game and doesn't start it afresh.
    history.replaceState(null, "", location.pathname + location.search);
    this.#wait = FIRST_WAIT;
    this.#page.reset();
  }

  /**
   * @param {string | ArrayBuffer} data
   * @param {TextDecoder} decoder
   */
  #take(data, decoder) {
    if (typeof data === "string") {
      /** @type {Offer} */
      const offer = JSON.parse(data);
      wayBack.value = offer.way_back;
      this.#page.offer(offer);
    } else if (data.byteLength) {
      this.#page.write(decoder.decode(data, { stream: true }));
    } else {
      this.#page.draw(); // so the server's pace follows the device's, as well as the link's
      this.#send(new Uint8Array());
    }
  }

  /** @param {string} reason */
  #retry(reason) {
    this.#abandon();
    this.#page.status(reason || "No connection to the server. Trying again…", false);
    this.#after(this.#wait * (1 + Math.random()), () => document.hidden || this.open());
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
  }

  /** After a sleep, a socket that seems open may lead nowhere. */
  #wake() {
    if (document.hidden || this.#ended) return;
    if (!this.#socket) {
      this.open();
    } else if (this.#socket.readyState === WebSocket.OPEN) {
      this.tell({ type: "probe" });
      this.#after(PROBE_WAIT, () => this.open());
    }
  }

  #abandon() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} ms
   * @param {() => unknown} act
   */
  #after(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}
