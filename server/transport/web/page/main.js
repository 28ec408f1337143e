// Joins the page's parts: the connection, the screen, and the ways of pressing keys.

import { Connection, NO_OFFER } from "./connection.js";
import { Controls } from "./controls.js";
import { element, isTouch } from "./dom.js";
import { Grid } from "./grid.js";
import { focusKeys, listenToKeys } from "./keyboard.js";
import { Line } from "./line.js";
import { Pointer } from "./pointer.js";
import { Screen } from "./screen.js";
import * as transcript from "./transcript.js";

const again = element("again", HTMLButtonElement);
const describe = element("describe", HTMLButtonElement);
const status = element("status", HTMLElement);
const coarse = matchMedia("(pointer: coarse)");
document.body.classList.toggle("touch", coarse.matches);

let offered = NO_OFFER;
const grid = new Grid(transcript.append);
const screen = new Screen(grid);
const connection = new Connection({
  size: () => screen.size,
  draw: () => screen.draw(),
  offer: follow,
  reset() {
    grid.reset();
    transcript.clear();
    status.textContent = "";
    again.hidden = true;
    follow(NO_OFFER);
  },
  write(text) {
    grid.write(text);
    if (grid.fullScreen) transcript.clear();
    screen.drawSoon();
  },
  status(message, ended) {
    if (status.textContent !== message) status.textContent = message;
    follow({ ...NO_OFFER, share: offered.share, described: offered.described });
    again.hidden = !ended;
    if (ended) again.focus();
  },
});
const send = connection.send.bind(connection);
const line = new Line(send);
const controls = new Controls(send, () => line.raise());
const pointer = new Pointer(send, grid, screen);

/** @param {import("./connection.js").Offer} offer */
function follow(offer) {
  offered = offer;
  pointer.follow(offer);
  describe.ariaPressed = String(offer.described);
  controls.follow(offer);
  line.follow(offer, grid.fullScreen, isTouch() || !grid.fullScreen);
  document.body.classList.toggle("typing", offer.line !== null);
}

function fit() {
  // Some phones lay their keyboard over the page, and leave the window's size as it was.
  const seen = visualViewport, covered = line.open && isTouch();
  const unzoomed = covered && seen && seen.scale < 1.01;
  document.body.style.height = unzoomed ? `${seen.height}px` : "";
  document.body.style.top = unzoomed ? `${seen.offsetTop}px` : "";
  const before = screen.size;
  screen.fit(covered && before.columns > 0);
  const { columns, rows } = screen.size;
  if (columns !== before.columns || rows !== before.rows) {
    connection.tell({ type: "resize", columns, rows });
  }
}

/** A window that moves to another display keeps its size, but not its pixels. */
function followDensity() {
  const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  query.addEventListener("change", followDensity, { once: true });
  fit();
}

again.addEventListener("click", () => {
  connection.open();
  focusKeys();
});
describe.addEventListener("click", () => {
  connection.tell({ type: "describe", on: !offered.described });
  focusKeys();
});
coarse.addEventListener("change", () => document.body.classList.toggle("touch", coarse.matches));
visualViewport?.addEventListener("resize", fit);
new ResizeObserver(fit).observe(element("stage", HTMLElement));
listenToKeys(send, () => offered);
connection.open(); // first, so that its handshake goes on during the layout
followDensity();
