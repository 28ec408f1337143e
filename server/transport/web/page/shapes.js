// Blocks, triangles and box lines. A font's would leave seams, so we draw them on whole pixels.

/**
 * Draws in the context's colour, in a cell at x and y that is w wide and twice as tall.
 * @typedef {(context: CanvasRenderingContext2D, x: number, y: number, w: number) => void} Shape
 */

/** @type {Map<string, Shape>} */
export const SHAPES = new Map();

// Left, top, right and bottom, in halves of the cell.
const BLOCKS = { "█": "0022", "▀": "0021", "▄": "0122", "▌": "0012", "▐": "1022" };
const SHADES = { "░": 0.25, "▒": 0.5, "▓": 0.75 };
// Three corners, each across and down.
const TRIANGLES = { "◣": "000111", "◤": "001001", "◢": "101101", "◥": "001011" };
// The sides that a line reaches: up, right, down and left.
const LINES = {
  "─": "rl", "│": "ud", "┌": "rd", "┐": "dl", "└": "ur", "┘": "ul", "├": "urd", "┤": "udl",
  "┬": "rdl", "┴": "url", "┼": "urdl", "╴": "l", "╵": "u", "╶": "r", "╷": "d",
};
const ROUNDED = { "╭": [1, 1], "╮": [-1, 1], "╰": [1, -1], "╯": [-1, -1] };

/**
 * A line's thickness, and how far across and down the cell it begins.
 * @param {number} w
 */
function stroke(w) {
  const thick = Math.max(1, Math.round(w / 8));
  return [thick, (w - thick) >> 1, (2 * w - thick) >> 1];
}

for (const [glyph, edges] of Object.entries(BLOCKS)) {
  const [left, top, right, bottom] = [...edges].map(Number);
  SHAPES.set(glyph, (context, x, y, w) => {
    const from = (left * w) >> 1;
    context.fillRect(x + from, y + top * w, ((right * w) >> 1) - from, (bottom - top) * w);
  });
}

for (const [glyph, cover] of Object.entries(SHADES)) {
  SHAPES.set(glyph, (context, x, y, w) => {
    context.globalAlpha = cover;
    context.fillRect(x, y, w, 2 * w);
    context.globalAlpha = 1;
  });
}

for (const [glyph, corners] of Object.entries(TRIANGLES)) {
  SHAPES.set(glyph, (context, x, y, w) => {
    context.beginPath();
    for (const n of [0, 2, 4]) context.lineTo(x + w * +corners[n], y + 2 * w * +corners[n + 1]);
    context.fill();
  });
}

for (const [glyph, sides] of Object.entries(LINES)) {
  SHAPES.set(glyph, (context, x, y, w) => {
    const [thick, across, down] = stroke(w);
    if (sides.includes("u")) context.fillRect(x + across, y, thick, down + thick);
    if (sides.includes("d")) context.fillRect(x + across, y + down, thick, 2 * w - down);
    if (sides.includes("l")) context.fillRect(x, y + down, across + thick, thick);
    if (sides.includes("r")) context.fillRect(x + across, y + down, w - across, thick);
  });
}

for (const [glyph, [dx, dy]] of Object.entries(ROUNDED)) {
  SHAPES.set(glyph, (context, x, y, w) => {
    const [thick, across, down] = stroke(w);
    const middleX = x + across + thick / 2, middleY = y + down + thick / 2;
    const edgeX = dx > 0 ? x + w : x;
    context.strokeStyle = context.fillStyle;
    context.lineWidth = thick;
    context.beginPath();
    context.moveTo(middleX, dy > 0 ? y + 2 * w : y);
    context.arcTo(middleX, middleY, edgeX, middleY, Math.max(0, across - 1));
    context.lineTo(edgeX, middleY);
    context.stroke();
  });
}

SHAPES.set("═", (context, x, y, w) => {
  const [thick, , down] = stroke(w);
  for (const side of [-thick, thick]) context.fillRect(x, y + down + side, w, thick);
});

SHAPES.set("║", (context, x, y, w) => {
  const [thick, across] = stroke(w);
  for (const side of [-thick, thick]) context.fillRect(x + across + side, y, thick, 2 * w);
});

SHAPES.set("┄", (context, x, y, w) => {
  const [thick, , down] = stroke(w);
  for (const half of [0, w >> 1]) context.fillRect(x + half, y + down, Math.ceil(w / 4), thick);
});

SHAPES.set("┆", (context, x, y, w) => {
  const [thick, across] = stroke(w);
  for (const third of [0, 1, 2]) {
    context.fillRect(x + across, y + Math.round((2 * w * third) / 3), thick, Math.ceil(w / 3));
  }
});
