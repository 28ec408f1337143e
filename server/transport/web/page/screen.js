// Shows a grid: on a canvas in the device's own pixels, under unseen text that can be selected.

import { element, isTouch } from "./dom.js";
import { NIGHT } from "./grid.js";
import { SHAPES } from "./shapes.js";

const USUAL_WIDTH = 9; // of a cell, in CSS pixels. It is twice as tall, so half blocks are square
const LEAST = { columns: 40, rows: 20 }, LEAST_BY_TOUCH = { columns: 44, rows: 24 };
const MOST = { columns: 320, rows: 120 };
const FONT_SIZE = 1.66; // in cell widths
const MAX_PIXELS = 16e6; // of a canvas, on some phones

const stage = element("stage", HTMLElement);
const box = element("screen", HTMLElement);
const canvas = element("picture", HTMLCanvasElement);
const text = element("text", HTMLElement);
const family = getComputedStyle(text).fontFamily;
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

export class Screen {
  #grid;
  #width = USUAL_WIDTH; // of a cell, in device pixels
  #detail = 1; // canvas pixels to a device pixel: more while the player pinches to zoom in
  #fitted = ""; // all that the layout was last made for
  #due = 0;

  /** @param {import("./grid.js").Grid} grid */
  constructor(grid) {
    this.#grid = grid;
  }

  get size() {
    return { columns: this.#grid.columns, rows: this.#grid.rows.length };
  }

  /**
   * Makes the grid fill the stage.
   * @param {boolean} steady Keep the cells' size, and show the last rows: a keyboard is up.
   */
  fit(steady) {
    const ratio = devicePixelRatio, room = stage.getBoundingClientRect();
    const across = room.width * ratio, down = room.height * ratio;
    if (!steady) this.#width = cellWidth(across, down, USUAL_WIDTH * ratio);
    const width = this.#width, column = width / ratio;
    const columns = steady ? this.#grid.columns : Math.max(1, Math.floor(across / width));
    const rows = Math.max(Math.floor(down / width / 2), steady ? LEAST.rows : 1);
    const affordable = Math.floor(Math.sqrt(MAX_PIXELS / (across * down)));
    this.#detail = Math.max(1, Math.min(Math.ceil((visualViewport?.scale ?? 1) - 0.01), affordable));
    const fitted = String([across, down, ratio, width, rows, this.#detail]);
    if (fitted === this.#fitted) return;
    this.#fitted = fitted;
    this.#grid.resize(columns, rows);
    canvas.width = columns * width * this.#detail;
    canvas.height = 2 * rows * width * this.#detail;
    const spare = down - 2 * rows * width;
    const place = {
      left: `${Math.floor((across - columns * width) / 2) / ratio}px`,
      top: `${Math.floor(Math.min(spare, spare / 2)) / ratio}px`,
      width: `${columns * column}px`,
      height: `${2 * rows * column}px`,
    };
    Object.assign(canvas.style, place);
    Object.assign(text.style, place);
    fitText(column, rows);
    this.draw();
  }

  /**
   * The cell at a point of the window, counted from 0.
   * @param {{clientX: number, clientY: number}} point
   */
  cellAt({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const { columns, rows } = this.size;
    return {
      x: Math.floor(((clientX - left) / width) * columns),
      y: Math.floor(((clientY - top) / height) * rows),
    };
  }

  drawSoon() {
    this.#due ||= requestAnimationFrame(() => this.draw());
  }

  draw() {
    cancelAnimationFrame(this.#due);
    this.#due = 0;
    const grid = this.#grid;
    box.hidden = !grid.fullScreen;
    box.classList.toggle("mouse", grid.wantsMouse);
    if (box.hidden) return;
    for (const y of grid.dirty) {
      paintRow(grid.rows[y], y, this.#width * this.#detail);
      writeRow(grid.rows[y], text.children[y]);
    }
    grid.dirty.clear();
  }
}

/**
 * The usual width, unless the window would then have too few cells or too many.
 * @param {number} across
 * @param {number} down
 * @param {number} usual
 */
function cellWidth(across, down, usual) {
  const least = isTouch() ? LEAST_BY_TOUCH : LEAST;
  const widest = Math.floor(Math.min(across / least.columns, down / least.rows / 2));
  const narrowest = Math.ceil(Math.max(across / MOST.columns, down / MOST.rows / 2));
  return Math.max(Math.min(Math.round(usual), widest), narrowest, 2);
}

/**
 * @param {number} column A cell's width, in CSS pixels.
 * @param {number} rows
 */
function fitText(column, rows) {
  context.font = `100px ${family}`;
  text.style.fontSize = `${(100 * column) / context.measureText("0").width}px`;
  text.style.setProperty("--column", `${column}px`);
  text.style.setProperty("--row", `${2 * column}px`);
  while (text.children.length > rows) text.lastChild?.remove();
  while (text.children.length < rows) text.append(document.createElement("div"));
}

/**
 * @param {import("./grid.js").Cell[]} row
 * @param {number} y
 * @param {number} w
 */
function paintRow(row, y, w) {
  const top = 2 * w * y;
  context.save();
  context.beginPath();
  context.rect(0, top, canvas.width, 2 * w);
  context.clip();
  for (let start = 0, x = 1; x <= row.length; x++) {
    if (row[x]?.look.bg === row[start].look.bg) continue;
    context.fillStyle = row[start].look.bg;
    context.fillRect(start * w, top, (x - start) * w, 2 * w);
    start = x;
  }
  context.textAlign = "center";
  let colour = (context.fillStyle = NIGHT), font = "";
  row.forEach(({ glyph, look }, x) => {
    if (glyph === " " || !glyph) return;
    if (look.fg !== colour) context.fillStyle = colour = look.fg;
    const shape = SHAPES.get(glyph);
    if (shape) return shape(context, x * w, top, w);
    const wanted = `${look.bold ? "bold " : ""}${FONT_SIZE * w}px ${family}`;
    if (wanted !== font) context.font = font = wanted;
    const room = row[x + 1]?.glyph === "" ? 2 * w : w;
    context.fillText(glyph, x * w + room / 2, top + Math.round(1.55 * w), 1.25 * room);
  });
  context.restore();
}

/**
 * Leaves a row alone if its words are the same, or a selection would not outlast a clock's tick.
 * @param {import("./grid.js").Cell[]} row
 * @param {Element} line
 */
function writeRow(row, line) {
  const glyphs = row.map(({ glyph }) => (SHAPES.has(glyph) ? " " : glyph));
  const words = glyphs.join("").trimEnd();
  if (words === line.textContent) return;
  /** @type {(string | Element)[]} */
  const parts = [];
  let plain = "";
  glyphs.forEach((glyph, x) => {
    if (glyph.length <= 1 && glyph <= "~") {
      plain += glyph;
      return;
    }
    // The font may not have it at a cell's width.
    const span = document.createElement("span");
    span.textContent = glyph;
    if (glyphs[x + 1] === "") span.className = "wide";
    parts.push(plain, span);
    plain = "";
  });
  line.replaceChildren(...parts, plain.trimEnd());
}
