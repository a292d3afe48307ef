// What an agent with routes has in mind: its formulas and dials, what it has seen and learned, and its latest search.

import { atLeast, layer, paintLayer, pen } from "./board.js";
import { blend, byId, colour, field, make } from "./dom.js";
import { trees } from "./shelves.js";
import { selectInTree } from "./source.js";
import { change, state } from "./state.js";

/** @import { Drawing, Point } from "./api.js" */

/**
 * @typedef {{name: string, cost: string, guess: string}} Route
 * @typedef {{expanded: Point[], route: Point[]}} Thought
 * @typedef {{thoughts: Thought[] | null, news: [Point, boolean, number][] | null}} Moment The news is of each cell that
 *   has changed since the moment before: whether it is seen, and how far its guess has risen, in hundredths.
 */

/** The values that each slider stops at. */
const DIALS = {
  view: [1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100],
  lookahead: [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024],
  memory: [0, 16, 32, 64, 128, 256, 512, 1024, 4096, 16384, 65536],
};
const NAMES = /** @type {(keyof typeof DIALS)[]} */ (Object.keys(DIALS));
/** A guess that has risen by this much has half of the full tint. */
const HALF_RISE = 800;

/** A note for views that have no sliders. */
export const turnedDials = () => NAMES.flatMap((name, at) => (state.dials[at] === null ? [] : [`${state.program.name} has ${name} ${state.dials[at]}, from the sliders of Walk`]));

/** Opens the tree's text at a formula. A route that the text does not define is first written into it. @param {Route} route @param {"cost" | "guess"} part */
function editFormula({ name, cost, guess }, part) {
  const opening = new RegExp(`^[^;\\n]*\\(\\s*route\\s+${name}\\s*(?=\\(|;)[^]*?\\(\\s*${part}\\s+`, "im");
  if (!opening.test(state.program.text)) trees.edit({ text: `(route ${name}\n  (cost ${cost})\n  (guess ${guess}))\n${state.program.text}` });
  const { text } = state.program;
  const found = opening.exec(text);
  const from = found ? found.index + found[0].length : 0;
  let to = from;
  for (let depth = 0; to < text.length && (depth += Number(text[to] === "(") - Number(text[to] === ")")) >= 0; ) to++;
  selectInTree(from, to);
}

/** @param {Route[]} routes @param {Record<string, number> | null} dials */
export function showRoutes(routes, dials) {
  byId("thinking").hidden = !dials;
  const row = (/** @type {Route} */ route, /** @type {"cost" | "guess"} */ part) => [
    make("span", { className: "hint" }, routes.length > 1 ? `${part} ${route.name}` : part),
    make("button", { title: "Edit this formula", onclick: () => editFormula(route, part) }, route[part]),
  ];
  byId("formulas").replaceChildren(...routes.flatMap((route) => [...row(route, "cost"), ...row(route, "guess")]));
  for (const name of dials ? NAMES : []) {
    const value = dials?.[name] ?? 0;
    field(`dial-${name}`).value = `${DIALS[name].findLastIndex((stop) => stop <= value)}`;
    byId(`dial-${name}-value`).textContent = `${value}`;
  }
}

/** What the agent believes and has last thought, after some moments. The first of them tells all. */
export class Mind {
  /** @param {Moment[]} moments @param {Drawing} drawing */
  constructor(moments, drawing) {
    this.drawing = drawing;
    this.thoughts = moments.findLast(({ thoughts }) => thoughts)?.thoughts ?? [];
    this.news = moments.flatMap(({ news }) => news ?? []);
  }

  paint() {
    const bitmap = layer(this.drawing);
    const image = new ImageData(bitmap.canvas.width, bitmap.canvas.height);
    const [fog, risen] = ["fog", "series-3"].map((name) => blend(colour(name), colour(name))(0));
    const unseen = [...fog, 150];
    new Uint32Array(image.data.buffer).fill(new Uint32Array(Uint8Array.from(unseen).buffer)[0]);
    for (const [[x, y], isSeen, rise] of this.news) {
      image.data.set(isSeen ? [...risen, rise && 60 + (170 * rise) / (rise + HALF_RISE)] : unseen, 4 * (y * image.width + x));
    }
    bitmap.putImageData(image, 0, 0);
    paintLayer(bitmap);
  }

  paintThoughts() {
    for (const { expanded, route } of this.thoughts) {
      pen.fillStyle = colour("series-2");
      expanded.forEach(([x, y]) => pen.fillRect(x - 0.16, y - 0.16, 0.32, 0.32));
      pen.beginPath();
      route.forEach((cell) => pen.lineTo(...cell));
      Object.assign(pen, { strokeStyle: colour("ink"), lineWidth: atLeast(0.14, 2) });
      pen.stroke();
    }
  }
}

export function setUpDials() {
  NAMES.forEach((name, at) => {
    field(`dial-${name}`).max = `${DIALS[name].length - 1}`;
    byId(`dial-${name}`).oninput = () => change({ dials: state.dials.with(at, DIALS[name][Number(field(`dial-${name}`).value)]) });
  });
  // A renamed tree, or an edited copy, keeps what the sliders say.
  byId("program-menu").addEventListener("change", () => change({ dials: [null, null, null] }));
}
