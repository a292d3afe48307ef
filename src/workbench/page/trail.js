// A path on the board. However long it is, drawing it costs no more than the cells in sight.

import { atLeast, board, canvas, cellAt, layer, paintLayer, pen, shownDrawing } from "./board.js";

/** @import { Point, Track } from "./api.js" */

/** Below this many pixels a cell, a long path is drawn as a bitmap. */
const SMALLEST_LINED = 6;
const LONGEST_LINED = 4000;

export class Trail {
  /** @param {Track} track */
  constructor({ start, path }) {
    this.moves = path.length;
    this.xs = new Int16Array(path.length + 1).fill(start[0]);
    this.ys = new Int16Array(path.length + 1).fill(start[1]);
    /** The moves that cross between two cells for the first time. @type {number[]} */
    this.fresh = [];
    /** @type {Map<string, {bitmap: CanvasRenderingContext2D, done: number}>} */
    this.layers = new Map();
    const crossed = new Set();
    for (let move = 1; move <= path.length; move++) {
      const way = "EeSsWwNn".indexOf(path[move - 1]);
      this.xs[move] = this.xs[move - 1] + [1, 1, 0, -1, -1, -1, 0, 1][way];
      this.ys[move] = this.ys[move - 1] + [0, 1, 1, 1, 0, -1, -1, -1][way];
      // Two diagonals share a middle, so the way's axis counts too.
      const edge = ((this.xs[move] + this.xs[move - 1]) * 8192 + this.ys[move] + this.ys[move - 1]) * 4 + (way % 4);
      if (crossed.size < crossed.add(edge).size) this.fresh.push(move);
    }
  }

  /** @param {number} moves @returns {Point} */
  after(moves) {
    return [this.xs[moves], this.ys[moves]];
  }

  /**
   * @param {string} stroke
   * @param {{moves?: number, width?: number, shift?: number, alpha?: number}} style Lengths are in cells.
   */
  paint(stroke, { moves = this.moves, width = 0.26, shift = 0, alpha = 1 } = {}) {
    pen.globalAlpha = alpha;
    if (board.scale < SMALLEST_LINED && this.fresh.length > LONGEST_LINED) {
      paintLayer(this.bitmap(stroke, moves, alpha));
    } else {
      const [[left, top], [right, bottom]] = [cellAt(0, 0), cellAt(canvas.clientWidth, canvas.clientHeight)];
      let last = -1;
      pen.beginPath();
      for (const move of this.fresh) {
        if (move > moves) break;
        const [x, y] = [this.xs[move], this.ys[move]];
        if (x < left - 1 || x > right + 1 || y < top - 1 || y > bottom + 1) continue;
        if (last !== move - 1) pen.moveTo(this.xs[move - 1] + shift, this.ys[move - 1] + shift);
        pen.lineTo(x + shift, y + shift);
        last = move;
      }
      Object.assign(pen, { strokeStyle: stroke, lineWidth: atLeast(width, 1.5) });
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }

  /** Adds only the moves since the last call. @param {string} stroke @param {number} moves @param {number} alpha */
  bitmap(stroke, moves, alpha) {
    let kept = this.layers.get(stroke + alpha);
    if (!kept || this.fresh[kept.done - 1] > moves) kept = { bitmap: layer(shownDrawing()), done: 0 };
    this.layers.set(stroke + alpha, kept);
    kept.bitmap.fillStyle = stroke;
    for (; this.fresh[kept.done] <= moves; kept.done++) kept.bitmap.fillRect(...this.after(this.fresh[kept.done]), 1, 1);
    return kept.bitmap;
  }
}
