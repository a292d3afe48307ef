// Line charts, as SVG.

import { byId } from "./dom.js";

/** @import { Point, Sample } from "./api.js" */
/** @typedef {{label: string, colour: string, points: Point[], pick?: (index: number) => void, picked?: number}} Line */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [480, 175, 42, 14, 24, 32];

/** @param {string} tag @param {Record<string, string | number>} attributes @param {string} text */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, `${value}`));
  element.textContent = text;
  return element;
}

/** About four round numbers in a range. @param {number} low @param {number} high */
function ticks(low, high) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 4));
  const step = power * ([1, 2, 5].find((times) => (high - low) / (power * times) <= 5) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(9)));
}

/** @param {string} id @param {string} title @param {string} across @param {Line[]} lines @param {number} reach */
export function chart(id, title, across, lines, reach = 5) {
  const points = lines.flatMap((line) => line.points);
  if (points.length === 0) return byId(id).replaceChildren();
  const [values, last] = [points.map((point) => point[1]), Math.max(reach, ...points.map((point) => point[0]))];
  const pad = (Math.max(...values) - Math.min(...values)) / 15 || 0.1;
  const [low, high] = [Math.max(Math.min(...values) - pad, 0), Math.max(...values) + pad];
  const x = (/** @type {number} */ value) => LEFT + ((WIDTH - LEFT - RIGHT) * value) / last;
  const y = (/** @type {number} */ value) => TOP + ((HEIGHT - TOP - BOTTOM) * (high - value)) / (high - low);

  const svg = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}, by ${across}` });
  svg.append(shape("text", { x: 0, y: 12, class: "title" }, title), shape("text", { x: x(last / 2), y: HEIGHT - 3, "text-anchor": "middle" }, across));
  for (const tick of ticks(low, high)) {
    svg.append(shape("path", { d: `M${LEFT} ${y(tick)}H${x(last)}`, class: "grid" }), shape("text", { x: LEFT - 5, y: y(tick) + 4, "text-anchor": "end" }, `${tick}`));
  }
  ticks(0, last).forEach((tick) => svg.append(shape("text", { x: x(tick), y: y(low) + 14, "text-anchor": "middle" }, `${tick}`)));
  let key = WIDTH - lines.reduce((width, line) => width + 28 + 6 * line.label.length, 0);
  for (const { label, colour, points, pick, picked } of lines) {
    const [ink, through] = [`var(--${colour})`, points.map((point) => `${x(point[0])} ${y(point[1])}`)];
    svg.append(shape("path", { d: `M${through.join("L")}M${key} 8h14`, fill: "none", stroke: ink, "stroke-width": 2, "stroke-linejoin": "round" }));
    svg.append(shape("text", { x: key + 18, y: 12 }, label));
    key += 28 + 6 * label.length;
    if (!pick) continue;
    points.forEach(([along, up], index) => {
      const dot = shape("circle", { cx: x(along), cy: y(up), r: index === picked ? 6 : 3.5, fill: index === picked ? "var(--series-1)" : ink, cursor: "pointer" });
      dot.onpointerdown = () => pick(index);
      svg.append(dot);
    });
  }
  byId(id).replaceChildren(svg);
}

/**
 * A search's progress. `labels` name the mean and the best so far.
 * @param {string} id @param {string} title @param {string} across @param {Sample[]} samples @param {number} [reach]
 */
export function convergence(id, title, across, samples, reach, labels = ["mean", "best so far"]) {
  /** @type {(label: string, colour: string, figure: keyof Sample) => Line} */
  const line = (label, colour, figure) => ({ label, colour, points: samples.map((sample) => [sample.step, sample[figure]]) });
  chart(id, title, across, [line(labels[0], "series-5", "mean"), line(labels[1], "series-0", "best_so_far")], reach);
}
