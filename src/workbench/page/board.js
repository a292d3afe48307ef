// The canvas: the map, where it lies, and the shapes that views draw on it.

import { blend, byId, colour } from "./dom.js";
import { state } from "./state.js";

/** @import { Drawing, Point } from "./api.js" */
/** @import { Kind, View } from "./state.js" */

export const canvas = /** @type {HTMLCanvasElement} */ (byId("board"));
/** While a view paints, a unit is a cell and whole numbers are the centres of cells. */
export const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

export const board = {
  /** Pixels to a cell, and the pixel of the map's top left corner. */
  scale: 1,
  left: 0,
  top: 0,
  /** False once the user has zoomed or panned. The map then stays put when the board changes size. */
  isFitted: true,
  /** @type {View | null} */
  view: null,
  /** The cell under the keyboard's cursor. @type {Point | null} */
  cursor: null,
};

export const shownDrawing = () => board.view?.drawing?.() ?? state.drawing;
/** @param {Drawing} drawing */
export const heightOf = (drawing) => drawing.cells.length / drawing.width;

/** A bitmap of a pixel for each cell, which scales to any map at no cost. @param {Drawing} drawing */
export function layer(drawing) {
  const bitmap = Object.assign(document.createElement("canvas"), { width: drawing.width, height: heightOf(drawing) });
  return /** @type {CanvasRenderingContext2D} */ (bitmap.getContext("2d"));
}

/** @param {CanvasRenderingContext2D} bitmap */
export const paintLayer = (bitmap) => pen.drawImage(bitmap.canvas, -0.5, -0.5);

/** A kind's colour. The server's are pale, for a light ground. @param {Kind} kind */
export function colourOf({ name, penalty, colour: own }) {
  if (penalty !== null && (name === "water" || name === "enemy")) return blend(colour(name), colour(name))(0);
  return blend(own, colour("ground"))(state.theme === "dark" && penalty !== null ? 0.45 : 0);
}

/** @type {{parts: unknown[], bitmap: CanvasRenderingContext2D} | undefined} */
let ground;

/** @param {Drawing} drawing */
function groundOf(drawing) {
  const { cells, width } = drawing;
  const parts = [cells, width, state.theme, state.vocabulary];
  if (ground?.parts.every((part, index) => part === parts[index])) return ground.bitmap;
  const pixel = (/** @type {number[]} */ shade) => new Uint32Array(Uint8Array.of(...shade, 255).buffer)[0];
  const plain = (/** @type {string} */ name) => pixel(blend(colour(name), colour(name))(0));
  // A symbol that no terrain has stands out.
  const palette = new Uint32Array(2 ** 16).fill(plain("series-3"));
  const paint = (/** @type {string} */ symbol, /** @type {number} */ shade) => (palette[symbol.charCodeAt(0)] = shade);
  [...".123456789"].forEach((symbol, penalty) => paint(symbol, pixel(blend(colour("ground"), colour("penalty"))(penalty / 9))));
  Object.entries({ X: "wall", "~": "water", V: "enemy" }).forEach(([symbol, name]) => paint(symbol, plain(name)));
  state.vocabulary.kinds.forEach((kind) => paint(kind.symbol, pixel(colourOf(kind))));
  const [bitmap, image] = [layer(drawing), new ImageData(width, heightOf(drawing))];
  const pixels = new Uint32Array(image.data.buffer);
  for (let cell = 0; cell < cells.length; cell++) pixels[cell] = palette[cells.charCodeAt(cell)];
  bitmap.putImageData(image, 0, 0);
  ground = { parts, bitmap };
  return bitmap;
}

export function fit() {
  const drawing = shownDrawing();
  const [across, down] = [drawing.width, heightOf(drawing)];
  board.scale = Math.min((canvas.clientWidth - 20) / across, (canvas.clientHeight - 20) / down, 56);
  board.left = (canvas.clientWidth - across * board.scale) / 2;
  board.top = (canvas.clientHeight - down * board.scale) / 2;
  board.isFitted = true;
  repaint();
}

/** Zooms about a pixel. @param {number} factor @param {number} x @param {number} y */
export function zoom(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const change = Math.min(Math.max(board.scale * factor, 0.2), 90) / board.scale;
  board.scale *= change;
  pan((x - board.left) * (1 - change), (y - board.top) * (1 - change));
}

/** The pixel at the centre of a cell. @param {Point} cell @returns {Point} */
export const pixelOf = ([x, y]) => [board.left + (x + 0.5) * board.scale, board.top + (y + 0.5) * board.scale];

/** Pans as far as it takes to have a cell this many pixels inside the board. @param {Point} cell @param {number} margin */
export function bringIntoView(cell, margin) {
  const [across, down] = pixelOf(cell);
  const inward = (/** @type {number} */ at, /** @type {number} */ size) => Math.min(Math.max(at, margin), size - margin) - at;
  if (!board.isFitted) pan(inward(across, canvas.clientWidth), inward(down, canvas.clientHeight));
  repaint();
}

/** @param {number} x @param {number} y */
export function pan(x, y) {
  board.left += x;
  board.top += y;
  board.isFitted = false;
  repaint();
}

/** The cell at a pixel. @param {number} x @param {number} y @returns {Point} */
export const cellAt = (x, y) => [Math.floor((x - board.left) / board.scale), Math.floor((y - board.top) / board.scale)];

/** A length in cells that is at least so many pixels. @param {number} cells @param {number} pixels */
export const atLeast = (cells, pixels) => Math.max(cells, pixels / board.scale);

/** A filled shape with a rim, so that it shows on any ground. @param {string} fill */
function fillWithRim(fill) {
  Object.assign(pen, { fillStyle: fill, strokeStyle: colour("card"), lineWidth: 3 / board.scale });
  pen.stroke();
  pen.fill();
}

/** @param {Point} at @param {string} fill @param {string} letter */
export function disc([x, y], fill, letter = "") {
  const radius = letter ? atLeast(0.46, 9) : atLeast(0.32, 5);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  fillWithRim(fill);
  pen.save();
  pen.transform(radius / 10, 0, 0, radius / 10, x, y);
  Object.assign(pen, { font: "bold 13px sans-serif", textAlign: "center", fillStyle: colour("card") });
  pen.fillText(letter, 0, 4.7);
  pen.restore();
}

/** @param {Point} at @param {number} heading Quarters clockwise from east. @param {string} fill */
export function agent([x, y], heading, fill) {
  const size = atLeast(0.55, 10);
  pen.beginPath();
  for (const [angle, reach] of [[0, 1], [2.4, 1], [Math.PI, 0.35], [-2.4, 1]]) {
    const way = angle + (heading * Math.PI) / 2;
    pen.lineTo(x + size * reach * Math.cos(way), y + size * reach * Math.sin(way));
  }
  pen.closePath();
  fillWithRim(fill);
}

/** A dashed outline lies inside a solid one, so that a cell can have both. @param {Point} at @param {string} stroke @param {boolean} dashed */
export function outline([x, y], stroke, dashed = false) {
  const reach = atLeast(0.5, 5) + (dashed ? -2.5 : 1) / board.scale;
  Object.assign(pen, { strokeStyle: stroke, lineWidth: 2 / board.scale });
  pen.setLineDash(dashed ? [1 / board.scale, 3.5 / board.scale] : []);
  pen.strokeRect(x - reach, y - reach, 2 * reach, 2 * reach);
  pen.setLineDash([]);
}

/** @param {Drawing} drawing */
function paintGrid(drawing) {
  const [across, down] = [drawing.width, heightOf(drawing)];
  const [[left, top], [right, bottom]] = [cellAt(0, 0), cellAt(canvas.clientWidth, canvas.clientHeight)];
  pen.beginPath();
  if (board.scale >= 9) {
    for (let x = Math.max(left, 1); x <= Math.min(right, across); x++) pen.rect(x - 0.5, -0.5, 0, down);
    for (let y = Math.max(top, 1); y <= Math.min(bottom, down); y++) pen.rect(-0.5, y - 0.5, across, 0);
  }
  Object.assign(pen, { strokeStyle: "#8883", lineWidth: 0.6 / board.scale });
  pen.stroke();
  Object.assign(pen, { strokeStyle: colour("wall"), lineWidth: 2 / board.scale });
  pen.strokeRect(-0.5, -0.5, across, down);
}

/** Shapes that a view wants above the start and the goal. @type {(() => void)[]} */
export const onTop = [];
let [isDue, mapShape, boardShape] = [false, "", ""];

function paint() {
  const [drawing, ratio] = [shownDrawing(), devicePixelRatio];
  const shapes = [`${[drawing.width, drawing.cells.length]}`, `${[canvas.clientWidth, canvas.clientHeight, ratio]}`];
  if (shapes[1] !== boardShape) Object.assign(canvas, { width: canvas.clientWidth * ratio, height: canvas.clientHeight * ratio });
  if (shapes[0] !== mapShape || (shapes[1] !== boardShape && board.isFitted)) fit();
  [mapShape, boardShape] = shapes;
  isDue = false;
  const { scale, left, top } = board;
  pen.reset();
  pen.setTransform(ratio * scale, 0, 0, ratio * scale, ratio * (left + scale / 2), ratio * (top + scale / 2));
  Object.assign(pen, { imageSmoothingEnabled: scale < 1, lineCap: "round", lineJoin: "round" });
  paintLayer(groundOf(drawing));
  paintGrid(drawing);
  board.view?.paint();
  if (!board.view?.hidesEnds?.()) {
    disc(drawing.start, colour("ink"), "S");
    disc(drawing.goal, colour("ink"), "G");
  }
  onTop.splice(0).forEach((shape) => shape());
  if (board.cursor) outline(board.cursor, colour("series-2"));
}

export function repaint() {
  if (!isDue && state.drawing.width) requestAnimationFrame(paint);
  isDue = state.drawing.width > 0;
}

new ResizeObserver(repaint).observe(canvas);
