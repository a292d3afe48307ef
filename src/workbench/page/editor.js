// Editing the map, by pointer and by keyboard, with undo.

import { board, canvas, cellAt, fit, heightOf, pan, repaint, shownDrawing, zoom } from "./board.js";
import { byId, field, isTyping } from "./dom.js";
import { change, state } from "./state.js";

/** @import { Drawing, Point } from "./api.js" */

const BRUSHES = ["wall", "ground", "penalty", "water", "enemy", "pan"];
const UNDO_STEPS = 100;
/** @type {Record<string, string>} */
const SYMBOLS = { wall: "X", ground: ".", water: "~", enemy: "V" };
/** @type {Record<string, Point>} */
const ARROWS = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };

let brush = "wall";
/** @type {Drawing[]} */
const undone = [];
/** @type {Drawing[]} */
const done = [];
/** What a drag does as it reaches each cell, or "pan". @type {((cell: Point) => void) | "pan" | null} */
let drag = null;
/** @type {Point} */
let pointer = [0, 0];

/** @param {string} name */
function choose(name) {
  brush = name;
  BRUSHES.forEach((other) => (byId(`brush-${other}`).ariaPressed = `${other === name}`));
}

function showHistory() {
  field("undo").disabled = done.length === 0;
  field("redo").disabled = undone.length === 0;
}

/** Makes `before` what undo comes back to, if the map has changed since. @param {Drawing} before */
function remember(before) {
  if (before === state.drawing || !before.width) return;
  if (done.push(before) > UNDO_STEPS) done.shift();
  undone.length = 0;
  showHistory();
}

/** Puts another map on the board, as one step that can be undone. @param {Drawing} drawing */
export function replaceDrawing(drawing) {
  const before = state.drawing;
  change({ drawing });
  remember(before);
}

/** @param {Drawing[]} from @param {Drawing[]} to */
function travel(from, to) {
  const drawing = from.pop();
  if (!drawing) return;
  to.push(state.drawing);
  change({ drawing });
  showHistory();
}

/** A cell's character; undefined off the map. @param {Point} cell @param {Drawing} drawing */
const symbolAt = ([x, y], drawing = state.drawing) => (x >= 0 && x < drawing.width ? drawing.cells[y * drawing.width + x] : undefined);
/** @param {Point} cell */
const endAt = (cell) => /** @type {const} */ (["start", "goal"]).find((end) => `${state.drawing[end]}` === `${cell}`);

/** A stroke that begins on the brush's own kind of cell erases. @param {Point} first */
function painter(first) {
  const own = SYMBOLS[brush] ?? `${Math.min(Math.max(Math.round(Number(field("penalty").value)), 1), 9)}`;
  const symbol = symbolAt(first) === own ? "." : own;
  return (/** @type {Point} */ cell) => {
    const { cells, width } = state.drawing;
    const index = cell[1] * width + cell[0];
    if ((symbolAt(cell) ?? symbol) === symbol || endAt(cell)) return;
    change({ drawing: { ...state.drawing, cells: cells.slice(0, index) + symbol + cells.slice(index + 1) } });
  };
}

/** @param {"start" | "goal"} end */
const mover = (end) => (/** @type {Point} */ cell) => {
  if ((symbolAt(cell) ?? "X") !== "X" && !endAt(cell)) change({ drawing: { ...state.drawing, [end]: cell } });
};

/** @param {Point} cell */
function describe(cell) {
  const symbol = symbolAt(cell, shownDrawing());
  const kind = BRUSHES.find((name) => SYMBOLS[name] === symbol) ?? `penalty ${symbol}`;
  byId("where").textContent = symbol ? `${cell}: ${kind}.` : "";
}

/** The start or goal whose badge is at a pixel. On a large map a badge covers many cells. @param {Point} pixel */
const badgeAt = ([x, y]) =>
  /** @type {const} */ (["start", "goal"]).find((end) => {
    const [across, down] = state.drawing[end].map((cell) => (cell + 0.5) * board.scale);
    return Math.hypot(board.left + across - x, board.top + down - y) <= Math.max(9, board.scale / 2);
  });

canvas.addEventListener("pointerdown", (event) => {
  pointer = [event.offsetX, event.offsetY];
  const [before, cell, end] = [state.drawing, cellAt(...pointer), badgeAt(pointer)];
  if (event.button !== 0 || shownDrawing() !== before || (brush === "pan" && !end)) {
    drag = "pan";
  } else {
    drag = end ? mover(end) : painter(cell);
    if (!end) drag(cell);
  }
  board.cursor = null;
  canvas.setPointerCapture(event.pointerId);
  const finish = () => {
    drag = null;
    remember(before);
  };
  canvas.addEventListener("lostpointercapture", finish, { once: true });
});

canvas.addEventListener("pointermove", (event) => {
  const [from, to] = [cellAt(...pointer), cellAt(event.offsetX, event.offsetY)];
  if (drag === "pan") {
    pan(event.offsetX - pointer[0], event.offsetY - pointer[1]);
  } else if (drag) {
    // A fast pointer skips cells, which would leave gaps in a wall.
    const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    const along = (/** @type {number} */ axis, /** @type {number} */ step) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
    for (let step = 1; step <= steps; step++) drag([along(0, step), along(1, step)]);
  }
  pointer = [event.offsetX, event.offsetY];
  canvas.style.cursor = badgeAt(pointer) || brush === "pan" ? "grab" : "";
  describe(to);
});

canvas.addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 500), event.offsetX, event.offsetY);
}, { passive: false });

/** Moves the keyboard's cursor, and the map with it at the edge of the board. @param {Point} from @param {Point} way */
function moveCursor([x, y], [dx, dy]) {
  const drawing = shownDrawing();
  board.cursor = [Math.min(Math.max(x + dx, 0), drawing.width - 1), Math.min(Math.max(y + dy, 0), heightOf(drawing) - 1)];
  const [across, down] = [board.left + (board.cursor[0] + 0.5) * board.scale, board.top + (board.cursor[1] + 0.5) * board.scale];
  const inward = (/** @type {number} */ at, /** @type {number} */ size) => Math.min(Math.max(at, 10), size - 10) - at;
  pan(inward(across, canvas.clientWidth), inward(down, canvas.clientHeight));
  describe(board.cursor);
}

canvas.addEventListener("keydown", (event) => {
  const [cell, before, key] = [board.cursor ?? shownDrawing().start, state.drawing, event.key.toLowerCase()];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) {
    const [dx, dy] = ARROWS[event.key];
    moveCursor(cell, event.shiftKey ? [10 * dx, 10 * dy] : [dx, dy]);
  } else if (shownDrawing() !== before) {
    return;
  } else if (key === " " || key === "enter") {
    painter(cell)(cell);
  } else if (key === "s" || key === "g") {
    mover(key === "s" ? "start" : "goal")(cell);
  } else {
    return;
  }
  event.preventDefault();
  remember(before);
});

canvas.addEventListener("blur", () => {
  board.cursor = null;
  repaint();
});

addEventListener("keydown", (event) => {
  const [key, control] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  if (isTyping(event)) return;
  if (control && (key === "z" || key === "y")) byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
  else if (control) return;
  else if (key === "+" || key === "=" || key === "-") zoom(key === "-" ? 0.8 : 1.25);
  else if (key === "0") fit();
  else if (Number(key) - 1 in BRUSHES) choose(BRUSHES[Number(key) - 1]);
});

BRUSHES.forEach((name) => (byId(`brush-${name}`).onclick = () => choose(name)));
byId("penalty").oninput = () => choose("penalty");
byId("undo").onclick = () => travel(done, undone);
byId("redo").onclick = () => travel(undone, done);
byId("fit").onclick = fit;
choose(brush);
showHistory();
