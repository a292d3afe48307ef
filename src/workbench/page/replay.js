// A game that has been played, on the board.

import { atLeast, disc, onTop, pen } from "./board.js";
import { colour } from "./dom.js";

/** @import { Point } from "./api.js" */
/** @typedef {{paths: Point[][], route: Point[], goals: Point[], food: Point[], turns: number, verdict: string}} Game */

/** A path is broken where it goes over an edge of the map. @param {Point[]} path @param {string} stroke @param {number} width */
function line(path, stroke, width) {
  pen.beginPath();
  path.forEach(([x, y], at) => {
    const [lastX, lastY] = path[at - 1] ?? [x, y];
    if (Math.abs(x - lastX) > 1 || Math.abs(y - lastY) > 1) pen.moveTo(x, y);
    else pen.lineTo(x, y);
  });
  Object.assign(pen, { strokeStyle: stroke, lineWidth: atLeast(width, 1) });
  pen.stroke();
}

/** @param {Game} game @param {number} turn */
export function paintGame({ paths, route, goals, food }, turn) {
  const [walked, target] = [paths.map((path) => path.slice(0, turn + 1)), route.slice(0, turn + 1)];
  const eaten = new Set(food.length ? walked.flat().map(String) : []);
  for (const cell of food) {
    pen.fillStyle = colour("ground");
    pen.fillRect(cell[0] - 0.47, cell[1] - 0.47, 0.94, 0.94);
    if (!eaten.has(`${cell}`)) disc(cell, colour("series-2"));
  }
  goals.forEach((goal) => disc(goal, colour("series-5")));
  walked.forEach((path) => line(path, colour("series-0"), paths.length > 1 ? 0.08 : 0.2));
  line(target, colour("series-1"), 0.12);
  onTop.push(() => {
    walked.forEach((path) => disc(path[path.length - 1], colour("series-0"), paths.length > 1 ? "" : "•"));
    if (target.length) disc(target[target.length - 1], colour("series-1"), "@");
  });
}
