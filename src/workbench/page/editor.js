// Editing the map: what a stroke does, and the same by keyboard.

import { board, bringIntoView, canvas, heightOf, pan, pixelOf, repaint, shownDrawing } from "./board.js";
import { brushSymbol, isOpen, meaning } from "./brushes.js";
import { byId, isShortcut } from "./dom.js";
import { maps } from "./shelves.js";
import { state } from "./state.js";

/** @import { Drawing, Point } from "./api.js" */
/** What a drag does as it reaches each cell. All that it changes is one step to undo. @typedef {(cell: Point) => void} Stroke */

/** Pixels for each press of Shift and an arrow. */
const PAN_STEP = 60;
const ENDS = /** @type {const} */ (["start", "goal"]);
/** @type {Record<string, Point>} */
export const ARROWS = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };

/** A cell's character; undefined off the map. @param {Point} cell @param {Drawing} drawing */
const symbolAt = ([x, y], drawing = state.drawing) => (x >= 0 && x < drawing.width ? drawing.cells[y * drawing.width + x] : undefined);
/** @param {Point} cell */
const endAt = (cell) => ENDS.find((end) => `${state.drawing[end]}` === `${cell}`);

/** A stroke that begins on the brush's own kind of cell erases. @param {Point} first @returns {Stroke | null} */
function painter(first) {
  const own = brushSymbol();
  if (!own) return null;
  const symbol = symbolAt(first) === own ? "." : own;
  return function stroke(cell) {
    const { cells, width } = state.drawing;
    const index = cell[1] * width + cell[0];
    if ((symbolAt(cell) ?? symbol) !== symbol && !endAt(cell)) maps.edit({ cells: cells.slice(0, index) + symbol + cells.slice(index + 1) }, stroke);
  };
}

/** @param {"start" | "goal"} end @param {Point} [grabbed] The cell at which its badge was taken, which is no move. @returns {Stroke} */
const mover = (end, grabbed) =>
  function stroke(cell) {
    if (`${cell}` === `${grabbed}`) return;
    grabbed = undefined;
    if (isOpen(symbolAt(cell) ?? "X") && !endAt(cell)) maps.edit({ [end]: cell }, stroke);
  };

/** Says what a cell is. @param {Point} cell */
export function describe(cell) {
  const symbol = symbolAt(cell, shownDrawing());
  byId("where").textContent = symbol ? `${cell}: ${meaning(symbol)}` : "";
}

/** The start or goal whose badge is at a pixel. On a large map a badge covers many cells. @param {Point} pixel */
export const badgeAt = ([x, y]) =>
  ENDS.find((end) => {
    const [across, down] = pixelOf(state.drawing[end]);
    return Math.hypot(across - x, down - y) <= Math.max(9, board.scale / 2);
  });

/** The stroke that begins here, or null for a drag that pans. @param {Point} pixel @param {Point} cell @returns {Stroke | null} */
export function strokeFrom(pixel, cell) {
  if (board.view?.steer) return board.view.steer;
  if (shownDrawing() !== state.drawing) return null;
  const end = badgeAt(pixel);
  if (end) return mover(end, cell);
  return board.view?.pick ? null : painter(cell);
}

/** @param {Point} from @param {Point} way */
function moveCursor([x, y], [dx, dy]) {
  const drawing = shownDrawing();
  board.cursor = [Math.min(Math.max(x + dx, 0), drawing.width - 1), Math.min(Math.max(y + dy, 0), heightOf(drawing) - 1)];
  bringIntoView(board.cursor, 10);
  describe(board.cursor);
}

canvas.addEventListener("keydown", (event) => {
  const [cell, key] = [board.cursor ?? shownDrawing().start, event.key.toLowerCase()];
  if (!isShortcut(event) || board.view?.steer) return;
  if (event.key in ARROWS) {
    const [dx, dy] = ARROWS[event.key];
    if (event.shiftKey) pan(-PAN_STEP * dx, -PAN_STEP * dy);
    else moveCursor(cell, [dx, dy]);
  } else if (shownDrawing() !== state.drawing) {
    return;
  } else if (key === " " || key === "enter") {
    (board.view?.pick ?? painter(cell))?.(cell);
  } else if (key === "s" || key === "g") {
    mover(key === "s" ? "start" : "goal")(cell);
  } else {
    return;
  }
  event.preventDefault();
});

canvas.addEventListener("blur", () => {
  board.cursor = null;
  repaint();
});
