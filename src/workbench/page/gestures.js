// The pointer on the board. One pointer makes a stroke or pans, and two fingers pan and zoom.

import { board, canvas, cellAt, fit, pan, zoom } from "./board.js";
import { brushSymbol } from "./brushes.js";
import { byId, isShortcut } from "./dom.js";
import { badgeAt, describe, strokeFrom } from "./editor.js";
import { retract } from "./history.js";

/** @import { Point } from "./api.js" */

/** A finger paints or steers only once it has moved this many pixels or been lifted, since it may be the first of two. */
const SLOP = 8;
const ZOOM_STEP = 1.25;

/** The pixel of each pointer that is down. @type {Map<number, Point>} */
const pointers = new Map();
/** @type {{stroke: import("./editor.js").Stroke, first: Point, last: Point, hasBegun: boolean} | null} */
let drag = null;
/** Where a press began that makes no stroke, for as long as it may still be a click. @type {Point | null} */
let pressed = null;

/** Carries the stroke on to a cell. A fast pointer skips cells, which would leave gaps in a wall. @param {Point} to */
function reach(to) {
  if (!drag) return;
  const { stroke, last: from, hasBegun } = drag;
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const along = (/** @type {number} */ axis, /** @type {number} */ step) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / (steps || 1));
  for (let step = Number(hasBegun); step <= steps; step++) stroke([along(0, step), along(1, step)]);
  Object.assign(drag, { last: to, hasBegun: true });
}

/** The middle of the pointers, and how far apart the first two are. */
function span() {
  const [a, b = a] = pointers.values();
  return { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2, apart: Math.hypot(a[0] - b[0], a[1] - b[1]) };
}

canvas.addEventListener("pointerdown", (event) => {
  /** @type {Point} */
  const pixel = [event.offsetX, event.offsetY];
  pointers.set(event.pointerId, pixel);
  canvas.setPointerCapture(event.pointerId);
  board.cursor = null;
  if (drag) retract(drag.stroke);
  const stroke = pointers.size === 1 && event.button === 0 ? strokeFrom(pixel, cellAt(...pixel)) : null;
  drag = stroke && { stroke, first: pixel, last: cellAt(...pixel), hasBegun: false };
  pressed = pointers.size === 1 && event.button === 0 && !drag ? pixel : null;
  if (event.pointerType !== "touch") reach(cellAt(...pixel));
});

canvas.addEventListener("pointermove", (event) => {
  /** @type {Point} */
  const pixel = [event.offsetX, event.offsetY];
  if (pointers.has(event.pointerId)) {
    const before = span();
    pointers.set(event.pointerId, pixel);
    const { x, y, apart } = span();
    if (drag) {
      if (drag.hasBegun || Math.hypot(pixel[0] - drag.first[0], pixel[1] - drag.first[1]) > SLOP) reach(cellAt(...pixel));
    } else if (!pressed || Math.hypot(pixel[0] - pressed[0], pixel[1] - pressed[1]) > SLOP) {
      pressed = null;
      pan(x - before.x, y - before.y);
      if (apart && before.apart) zoom(apart / before.apart, x, y);
    }
  }
  canvas.style.cursor = !board.view?.steer && (badgeAt(pixel) || !brushSymbol()) ? "grab" : "";
  describe(cellAt(...pixel));
});

canvas.addEventListener("pointerup", () => {
  if (drag) reach(drag.last);
  else if (pressed) board.view?.pick?.(cellAt(...pressed));
});
canvas.addEventListener("lostpointercapture", (event) => {
  pointers.delete(event.pointerId);
  drag = pressed = null;
});
canvas.addEventListener("pointerleave", () => (byId("where").textContent = ""));
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 500), event.offsetX, event.offsetY);
}, { passive: false });

addEventListener("keydown", (event) => {
  const button = { "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "fit" }[event.key];
  if (button && isShortcut(event)) byId(button).click();
});

byId("zoom-in").onclick = () => zoom(ZOOM_STEP);
byId("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
byId("fit").onclick = fit;
