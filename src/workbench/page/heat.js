// The heat map: how the program does from every start.

import { ask, pause } from "./api.js";
import { layer, paintLayer, repaint } from "./board.js";
import { isOpen } from "./brushes.js";
import { blend, byId, colour, make, showFigures } from "./dom.js";
import { rewind } from "./player.js";
import { showBusy } from "./refresh.js";
import { maps } from "./shelves.js";
import { change, state, task } from "./state.js";

/** @import { Drawing, Point } from "./api.js" */
/** @import { View } from "./state.js" */

/**
 * @typedef {[Point, number | null]} Start A start, and the efficiency from it, or null if the walk fails.
 * @typedef {{starts: Start[], spacing: number, is_rough: boolean, arrived: number, efficiency: number}} Heat
 */

const WORST_SHOWN = 12;
/** Milliseconds without a change before it asks, so that a stroke does not start a heat map for each cell. */
const SETTLE = 60;

/** @type {{heat: Heat, drawing: Drawing, theme?: string, bitmap?: CanvasRenderingContext2D} | null} */
let shown = null;

/**
 * The worst start of each part of the map. Neighbours mostly fail alike, so each choice rules out those near it, and
 * of equally bad starts it takes the furthest from those chosen.
 * @param {Start[]} starts @param {Drawing} drawing
 */
function worst(starts, { cells }) {
  const [near, chosen] = [Math.sqrt(cells.length) / 8, /** @type {Start[]} */ ([])];
  let others = starts.filter((start) => start[1] !== 1).map((start) => ({ start, figure: start[1] ?? -1, apart: Infinity }));
  while (others.length && chosen.length < WORST_SHOWN) {
    const { start } = others.reduce((a, b) => (b.figure < a.figure || (b.figure === a.figure && b.apart > a.apart) ? b : a));
    chosen.push(start);
    others.forEach((other) => (other.apart = Math.min(other.apart, Math.hypot(other.start[0][0] - start[0][0], other.start[0][1] - start[0][1]))));
    others = others.filter(({ apart }) => apart > near);
  }
  return chosen;
}

/** @param {Point} start */
function walkFrom(start) {
  const { cells, width, goal } = state.drawing;
  const symbol = start[0] >= 0 && start[0] < width ? cells[start[1] * width + start[0]] : undefined;
  if (!symbol || !isOpen(symbol) || `${start}` === `${goal}`) return;
  maps.edit({ start });
  rewind();
  change({ view: "walk" });
}

/** @param {Start} start */
function link([start, efficiency]) {
  return make("button", { onclick: () => walkFrom(start), title: "Move the start here, and step through the walk" }, `${start}: ${efficiency?.toFixed(2) ?? "fails"}`);
}

/** @param {Heat} heat @param {Drawing} drawing */
function show(heat, drawing) {
  const { starts, spacing, arrived, efficiency } = heat;
  shown = { heat, drawing };
  showFigures("heat-figures", { starts: starts.length, arrive: arrived, fail: starts.length - arrived, efficiency: starts.length ? efficiency.toFixed(3) : "–" });
  byId("lattice").textContent = spacing > 1 ? `${heat.is_rough ? "In this first look" : "On a map this large"}, one start stands for each square of ${spacing}×${spacing}.` : "";
  byId("worst").replaceChildren(...worst(starts, drawing).map(link));
  repaint();
}

/** @param {Heat} heat @param {Drawing} drawing */
function bitmapOf({ starts, spacing }, drawing) {
  const [bitmap, shade, failed] = [layer(drawing), blend(colour("bad"), colour("good")), colour("series-1")];
  for (const [start, figure] of starts) {
    bitmap.fillStyle = figure === null ? failed : `rgb(${shade(figure)})`;
    const [left, top] = start.map((at) => at - (at % spacing));
    for (let cell = 0; cell < spacing * spacing; cell++) {
      const [x, y] = [left + (cell % spacing), top + Math.floor(cell / spacing)];
      if (isOpen(drawing.cells[y * drawing.width + x])) bitmap.fillRect(x, y, 1, 1);
    }
  }
  return bitmap;
}

/** @type {View} */
export const heatView = {
  pick: walkFrom,

  clear() {
    shown = null;
    ["heat-figures", "lattice", "worst"].forEach((id) => byId(id).replaceChildren());
  },

  async refresh(signal) {
    const asked = task();
    await pause(SETTLE);
    // The signal ends the request, and with it the server's work.
    const first = await ask("heat", { ...asked, rough: true }, signal);
    show(first, asked.drawing);
    if (!first.is_rough) return;
    showBusy(true);
    show(await ask("heat", asked, signal), asked.drawing);
  },

  paint() {
    if (!shown) return;
    if (!shown.bitmap || shown.theme !== state.theme) [shown.bitmap, shown.theme] = [bitmapOf(shown.heat, shown.drawing), state.theme];
    paintLayer(shown.bitmap);
  },
};
