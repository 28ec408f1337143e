// A grid of cells, and the few escape codes that the server's painter uses.

/**
 * @typedef {{fg: string, bg: string, bold: boolean}} Look
 * @typedef {{glyph: string, look: Look}} Cell The right half of a wide glyph has "".
 */

export const NIGHT = "#0d0e1a";
const TEXT = "#d8dae8";
const FULL_SCREEN = 1049, MOUSE_BUTTONS = 1000, MOUSE_DRAGS = 1002;
const BASIC = (
  "000 c33 3a5 c83 45c b5c 3ab bbc 667 f66 6e8 fd5 89f e9f 6ef fff"
).split(" ").map((digits) => `#${digits}`);

// eslint-disable-next-line no-control-regex
const TOKEN = /\x1b\[(\??)([0-9;]*)([@-~])|[^\x1b]+/g, UNFINISHED = /\x1b(\[\??[0-9;]*)?$/;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}\p{Emoji_Modifier}\u1160-\u11ff]/u;
const WIDE = new RegExp(
  "[\\p{Emoji_Presentation}\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff" +
    "\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]",
  "u",
);

/** @param {string} glyph */
function widthOf(glyph) {
  if (glyph < "\u0300" || glyph === "▀") return 1;
  return ZERO_WIDTH.test(glyph) ? 0 : WIDE.test(glyph) ? 2 : 1;
}

/** @param {number} code One of the 256 colours. */
function extended(code) {
  if (code < 16) return BASIC[code];
  if (code >= 232) return `rgb(${Array(3).fill(8 + 10 * (code - 232))})`;
  const steps = [36, 6, 1].map((place) => Math.floor((code - 16) / place) % 6);
  return `rgb(${steps.map((step) => step && 55 + 40 * step)})`;
}

export class Grid {
  columns = 0;
  /** @type {Cell[][]} */
  rows = [];
  /** @type {Set<number>} The rows that have changed since they were drawn. */
  dirty = new Set();
  /** @type {Set<number>} */
  #modes = new Set();
  #pen = { fg: TEXT, bg: NIGHT, bold: false, reverse: false };
  /** @type {Look} */
  #look = { fg: TEXT, bg: NIGHT, bold: false };
  #x = 0;
  #y = 0;
  #unfinished = "";
  #scroll;

  /** @param {(text: string) => void} scroll Takes what is written off the full screen. */
  constructor(scroll) {
    this.#scroll = scroll;
  }

  get fullScreen() {
    return this.#modes.has(FULL_SCREEN);
  }

  get wantsMouse() {
    return this.#modes.has(MOUSE_BUTTONS) || this.#modes.has(MOUSE_DRAGS);
  }

  reset() {
    this.#modes.clear();
    this.#unfinished = "";
    this.#style([0]);
  }

  /**
   * What fits is kept, until the server has drawn for the new size.
   * @param {number} columns
   * @param {number} rows
   */
  resize(columns, rows) {
    const blank = { glyph: " ", look: { fg: TEXT, bg: NIGHT, bold: false } };
    this.columns = columns;
    this.rows = Array.from({ length: rows }, (_, y) =>
      Array.from({ length: columns }, (_, x) => this.rows[y]?.[x] ?? blank),
    );
    this.dirty = new Set(this.rows.keys());
  }

  /** @param {string} text */
  write(text) {
    text = this.#unfinished + text;
    this.#unfinished = UNFINISHED.exec(text.slice(-40))?.[0] ?? "";
    const tokens = text.slice(0, text.length - this.#unfinished.length).matchAll(TOKEN);
    for (const [whole, isMode, numbers, final] of tokens) {
      if (isMode) this.#setModes(numbers.split(";").map(Number), final === "h");
      else if (final) this.#obey(final, numbers.split(";").map(Number));
      else if (this.fullScreen) for (const glyph of whole) this.#put(glyph);
      else this.#scroll(whole);
    }
  }

  /**
   * @param {number[]} modes
   * @param {boolean} on
   */
  #setModes(modes, on) {
    for (const mode of modes) this.#modes[on ? "add" : "delete"](mode);
  }

  /**
   * @param {string} final
   * @param {number[]} numbers
   */
  #obey(final, numbers) {
    if (final === "m") {
      this.#style(numbers);
    } else if (final === "H") {
      this.#y = (numbers[0] || 1) - 1;
      this.#x = (numbers[1] || 1) - 1;
    } else if (final === "C") {
      this.#x += numbers[0] || 1;
    } else if (final === "J") {
      for (const row of this.rows) row.fill({ glyph: " ", look: this.#look });
      this.dirty = new Set(this.rows.keys());
    }
  }

  /** @param {number[]} codes */
  #style(codes) {
    const pen = this.#pen;
    for (let code; (code = codes.shift()) !== undefined; ) {
      const plane = (code >= 40 && code < 50) || code >= 100 ? "bg" : "fg";
      if (code === 0) Object.assign(pen, { fg: TEXT, bg: NIGHT, bold: false, reverse: false });
      else if (code === 1 || code === 22) pen.bold = code === 1;
      else if (code === 7 || code === 27) pen.reverse = code === 7;
      else if (code === 38 || code === 48) {
        pen[plane] = codes.shift() === 2 ? `rgb(${codes.splice(0, 3)})` : extended(codes.shift() ?? 0);
      } else if (code >= 30 && code % 10 < 8) pen[plane] = BASIC[(code % 10) + (code >= 90 ? 8 : 0)];
    }
    const [fg, bg] = pen.reverse ? [pen.bg, pen.fg] : [pen.fg, pen.bg];
    this.#look = { fg, bg, bold: pen.bold };
  }

  /** @param {string} glyph */
  #put(glyph) {
    if (glyph === "\r") this.#x = 0;
    if (glyph === "\n") this.#y += 1;
    if (glyph < " ") return;
    const row = this.rows[this.#y], x = this.#x, width = widthOf(glyph), look = this.#look;
    this.#x += width;
    if (!row || this.#x > this.columns) return;
    this.dirty.add(this.#y);
    if (!width) {
      const at = row[x - 1]?.glyph === "" ? x - 2 : x - 1;
      if (row[at]) row[at] = { ...row[at], glyph: row[at].glyph + glyph };
      return;
    }
    // To overwrite half of a wide glyph is to erase the other half.
    if (x && row[x].glyph === "") row[x - 1] = { ...row[x - 1], glyph: " " };
    if (row[x + width]?.glyph === "") row[x + width] = { ...row[x + width], glyph: " " };
    row[x] = { glyph, look };
    if (width === 2) row[x + 1] = { glyph: "", look };
  }
}
