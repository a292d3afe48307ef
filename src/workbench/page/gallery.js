// A run's archive: a Pareto front as dots, or a grid of styles as cells. Each is a program to click on.

import { chart } from "./chart.js";
import { blend, byId, colour, make } from "./dom.js";

/** @import { Point } from "./api.js" */

/**
 * @typedef {{name: string, range: [number, number], maximised: boolean}} Axis
 * @typedef {{axes: Axis[], resolution: number | null, members: {figures?: number[], cell?: number[]}[]}} Archive The best comes first.
 */

/** @param {number} figure */
const short = (figure) => `${Number(figure.toPrecision(3))}`;

/** @param {Axis[]} axes @param {number[]} figures */
export const styleOf = (axes, figures) => axes.map(({ name }, at) => `${name} ${short(figures[at])}`).join(", ");

/** With more than two behaviours, a cell has the best of those that lie behind it. @param {Archive} archive @param {number} side @param {number} picked @param {(index: number) => void} pick */
function grid({ axes, members }, side, picked, pick) {
  const [quality, across, up] = axes;
  const values = members.map(({ figures = [] }) => figures[0] * (quality.maximised ? 1 : -1));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const shade = blend(colour("good"), colour("bad"));
  const cells = make("div", { className: "styles" });
  cells.style.gridTemplate = `repeat(${up ? side : 1}, 1fr) / repeat(${side}, 1fr)`;
  const button = (/** @type {Archive["members"][0]} */ { figures = [], cell = [] }, /** @type {number} */ index) => {
    const title = styleOf(axes, figures);
    const made = make("button", { title, ariaLabel: title, ariaCurrent: `${index === picked}`, onclick: () => pick(index) });
    Object.assign(made.style, { gridColumn: cell[0] + 1, gridRow: up ? side - cell[1] : 1, background: `rgb(${shade(0.15 + (0.85 * (values[index] - low)) / (high - low || 1))})` });
    return made;
  };
  cells.append(...members.map(button).reverse());
  const span = (/** @type {Axis} */ { name, range }) => `${name} from ${short(range[0])} to ${short(range[1])}`;
  const caption = `Across: ${span(across)}.${up ? ` Up: ${span(up)}.` : ""} A stronger blue has better ${quality.name}.`;
  return [make("h2", {}, "The best tree of each style"), cells, make("p", { className: "hint" }, caption)];
}

/** @param {Archive | null | undefined} archive @param {number} picked @param {(index: number) => void} pick */
export function showGallery(archive, picked, pick) {
  byId("styles").replaceChildren(...(archive?.resolution ? grid(archive, archive.resolution, picked, pick) : []));
  const [up, across = up] = archive && !archive.resolution ? archive.axes : [];
  const points = (up && archive?.members.map(({ figures = [] }) => /** @type {Point} */ ([figures[1] ?? figures[0], figures[0]]))) || [];
  chart("trade-offs", "The Pareto front", across?.name ?? "", [{ label: `test ${up?.name}`, colour: "series-0", points, pick, picked, isScattered: true }], 0);
}
