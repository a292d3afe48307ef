// The heat map: how the program does from every start.

import { ask, oneAtATime } from "./api.js";
import { layer, paintLayer, repaint } from "./board.js";
import { blend, byId, colour, make, showFigures } from "./dom.js";
import { replaceDrawing } from "./editor.js";
import { change, state, task } from "./state.js";

/** @import { Point } from "./api.js" */
/** @import { View } from "./state.js" */

/** A start, and the efficiency from it, or null if the walk fails. @typedef {[Point, number | null]} Start */

const WORST_SHOWN = 12;

/** @type {CanvasRenderingContext2D | null} */
let heat = null;

/** @param {Start} start */
function link([start, efficiency]) {
  const onclick = () => {
    replaceDrawing({ ...state.drawing, start });
    change({ view: "walk" });
  };
  return make("button", { onclick, title: "Step through the walk from here" }, `${start}: ${efficiency?.toFixed(2) ?? "fails"}`);
}

/** @type {View} */
export const heatView = {
  refresh: oneAtATime(async () => {
    const { drawing } = state;
    /** @type {{starts: Start[], spacing: number, arrived: number, efficiency: number}} */
    const { starts, spacing, arrived, efficiency } = await ask("heat", task());
    const [bitmap, shade, failed] = [layer(drawing), blend("bad", "good"), colour("series-1")];
    for (const [start, figure] of starts) {
      bitmap.fillStyle = figure === null ? failed : `rgb(${shade(figure)})`;
      const [left, top] = start.map((at) => at - (at % spacing));
      for (let cell = 0; cell < spacing * spacing; cell++) {
        const [x, y] = [left + (cell % spacing), top + Math.floor(cell / spacing)];
        if (drawing.cells[y * drawing.width + x] !== "X") bitmap.fillRect(x, y, 1, 1);
      }
    }
    heat = bitmap;
    showFigures("heat-figures", { starts: starts.length, arrive: arrived, fail: starts.length - arrived, efficiency: efficiency.toFixed(3) });
    byId("lattice").textContent = spacing > 1 ? `On a map this large, one start stands for each square of ${spacing}×${spacing}.` : "";
    byId("worst").replaceChildren(...starts.sort((a, b) => (a[1] ?? -1) - (b[1] ?? -1)).slice(0, WORST_SHOWN).map(link));
    repaint();
  }),

  paint() {
    if (heat) paintLayer(heat);
  },
};
