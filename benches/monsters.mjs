// One row of the JavaScript half of monsters.py, which runs it.
import { readFileSync } from "node:fs";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { Path } from "rot-js";

/** @typedef {[number, number]} Cell */
/** @typedef {(at: Cell, goal: Cell) => Cell} Monster Given its own cell and its goal, it returns its next cell. */

const [folder, method, turns, count] = process.argv.slice(2);
/** @type {{rows: string[], places: Cell[]}} */
const { rows, places } = JSON.parse(readFileSync(`${folder}/scene.json`, "utf8"));
const program = method === "1" ? "navigator" : "hound";
const { Agent, WALL } = await import(pathToFileURL(`${folder}/${program}.mjs`).href);

/** @type {(x: number, y: number) => boolean} */
const isOpen = (x, y) => y >= 0 && y < rows.length && rows[y][x] === ".";
/** @type {(x: number, y: number) => number} */
const cellAt = (x, y) => (isOpen(x, y) ? 0 : WALL);

/** @type {(finder: {compute: (x: number, y: number, visit: (x: number, y: number) => void) => void}, at: Cell) => Cell[]} */
const route = (finder, at) => {
  /** @type {Cell[]} */
  const cells = [];
  finder.compute(...at, (x, y) => cells.push([x, y]));
  return cells.slice(1);
};

/** @type {(start: Cell) => Monster} */
const tree = (start) => {
  const agent = new Agent(cellAt, ...start, ...start);
  return (_, goal) => {
    agent.moveToward(goal[0], goal[1]);
    return [agent.x, agent.y];
  };
};

/** @type {() => Monster} */
const planner = () => {
  /** @type {Cell[]} */
  let path = [];
  return (at, goal) => {
    if (path.length === 0) path = route(new Path.AStar(...goal, isOpen), at).reverse();
    return path.pop() ?? at;
  };
};

/** @type {() => Monster} */
const replanner = () => (at, goal) => route(new Path.AStar(...goal, isOpen), at)[0];

/** @type {(start: Cell) => Monster} */
const climber = (start) => {
  let [root, map] = [start, new Path.Dijkstra(...start, isOpen, {})];
  return (at, goal) => {
    if (goal !== root) [root, map] = [goal, new Path.Dijkstra(...goal, isOpen, {})];
    return route(map, at)[0];
  };
};

const heap = () => {
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
};

const cells = places.slice(0, Number(count));
const goals = cells.map((_, number) => number + 1);
const [before, began] = [heap(), process.uptime()];
const monsters = cells.map([tree, tree, planner, replanner, climber][Number(method)]);
let journeys = 0;
for (let turn = 0; turn < Number(turns); turn++) {
  monsters.forEach((monster, number) => {
    const goal = places[goals[number]];
    cells[number] = monster(cells[number], goal);
    if (cells[number][0] === goal[0] && cells[number][1] === goal[1]) {
      goals[number]++;
      journeys++;
    }
  });
}
const seconds = process.uptime() - began;
process.stdout.write(JSON.stringify([seconds, Math.max(heap() - before, 0), journeys]));
// The monsters must live until their memory has been measured.
monsters.length = 0;
