// Line charts, as SVG.

import { byId } from "./dom.js";

/** @import { Point, Sample } from "./api.js" */
/** @typedef {{label: string, colour: string, points: Point[], pick?: (index: number) => void, picked?: number, isScattered?: boolean}} Line */

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [150, 40, 22, 34, 30];
const TICK = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

/** How to draw each chart. Its text keeps its size, so it is drawn again for another width. @type {Map<Element, () => void>} */
const drawers = new Map();
const resizing = new ResizeObserver((entries) => requestAnimationFrame(() => entries.forEach(({ target }) => drawers.get(target)?.())));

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

/** @param {number} width @param {string} title @param {string} across @param {Line[]} lines @param {number} reach */
function draw(width, title, across, lines, reach) {
  const points = lines.flatMap((line) => line.points);
  const [values, last] = [points.map((point) => point[1]), Math.max(reach, ...points.map((point) => point[0])) || 1];
  const pad = (Math.max(...values) - Math.min(...values)) / 15 || 0.1;
  const [low, high] = [Math.max(Math.min(...values) - pad, 0), Math.max(...values) + pad];
  const x = (/** @type {number} */ value) => LEFT + ((width - LEFT - RIGHT) * value) / last;
  const y = (/** @type {number} */ value) => TOP + ((HEIGHT - TOP - BOTTOM) * (high - value)) / (high - low);

  const svg = shape("svg", { viewBox: `0 0 ${width} ${HEIGHT}`, height: HEIGHT, role: "img", "aria-label": `${title}, by ${across}` });
  svg.append(shape("text", { x: 0, y: 11, class: "title" }, title), shape("text", { x: x(last / 2), y: HEIGHT - 3, "text-anchor": "middle" }, across));
  for (const tick of ticks(low, high)) {
    svg.append(shape("path", { d: `M${LEFT} ${y(tick)}H${x(last)}`, class: "grid" }), shape("text", { x: LEFT - 5, y: y(tick) + 4, "text-anchor": "end" }, TICK.format(tick)));
  }
  ticks(0, last).forEach((tick) => svg.append(shape("text", { x: x(tick), y: y(low) + 14, "text-anchor": "middle" }, TICK.format(tick))));
  const key = shape("text", { x: 0, y: 25 });
  svg.append(key);
  for (const { label, colour, points, pick, picked, isScattered } of lines) {
    const [ink, through] = [`var(--${colour})`, points.map((point) => `${x(point[0])} ${y(point[1])}`)];
    if (points.length && !isScattered) svg.append(shape("path", { d: `M${through.join("L")}`, fill: "none", stroke: ink, "stroke-width": 2, "stroke-linejoin": "round" }));
    key.append(shape("tspan", { fill: ink }, "■ "), `${label} `);
    if (!pick) continue;
    points.forEach(([along, up], index) => {
      const dot = shape("circle", { cx: x(along), cy: y(up), r: index === picked ? 6 : 3.5, fill: index === picked ? "var(--series-1)" : ink, cursor: "pointer" });
      dot.onpointerdown = () => pick(index);
      svg.append(dot);
    });
  }
  return svg;
}

/** `reach` is the least that its axis goes to. @param {string} id @param {string} title @param {string} across @param {Line[]} lines @param {number} reach */
export function chart(id, title, across, lines, reach = 5) {
  const [element, isEmpty] = [byId(id), lines.every((line) => line.points.length === 0)];
  const redraw = () => element.replaceChildren(...(isEmpty ? [] : [draw(element.clientWidth || 240, title, across, lines, reach && Math.max(reach, 5))]));
  drawers.set(element, redraw);
  resizing.observe(element);
  redraw();
}

/**
 * A line through the samples that have a figure.
 * @param {Sample[]} samples @param {string} label @param {string} colour @param {(sample: Sample) => number | undefined} figure @returns {Line}
 */
export function series(samples, label, colour, figure) {
  const points = samples.map((sample) => /** @type {Point} */ ([sample.step, figure(sample)]));
  return { label, colour, points: points.filter((point) => Number.isFinite(point[1])) };
}

/**
 * A search's progress. `labels` name the mean and the best so far.
 * @param {string} id @param {string} title @param {string} across @param {Sample[]} samples @param {number} [reach]
 */
export function convergence(id, title, across, samples, reach, labels = ["mean", "best so far"]) {
  chart(id, title, across, [series(samples, labels[0], "series-5", ({ mean }) => mean), series(samples, labels[1], "series-0", ({ best_so_far }) => best_so_far)], reach);
}
