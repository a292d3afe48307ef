// A race between programs and solvers on the map.

import { askUnlessStale, attempt, download } from "./api.js";
import { disc, onTop, repaint } from "./board.js";
import { byId, colour, make, swatch, ticked, tidy } from "./dom.js";
import { turnedDials } from "./mind.js";
import { load, unload } from "./player.js";
import { refreshView } from "./refresh.js";
import { treeChoices } from "./shelves.js";
import { chosenTree, state, task } from "./state.js";
import { Trail } from "./trail.js";
import { figuresOf } from "./walk.js";

/** @import { Catalogue, Walk } from "./api.js" */
/** @import { View } from "./state.js" */

const AT_FIRST = ["astar", "least-visited", "bug"];

/** Each racer's path, its cost after each move, and the moves that it has made by now. @type {{trail: Trail, costs: number[], moves: number}[]} */
let racers = [];
/** @type {() => Promise<object>} */
let request;

/** @param {number} clock */
function advance(clock) {
  for (const racer of racers) {
    while (racer.costs[racer.moves] > clock) racer.moves--;
    while (racer.costs[racer.moves + 1] <= clock) racer.moves++;
  }
  repaint();
}

/** @param {Walk[]} walks */
function showStandings(walks) {
  const row = (/** @type {Walk} */ walk) => {
    const [name, { outcome, cost, moves, efficiency }] = [make("td", {}, swatch(`var(--series-${walks.indexOf(walk)})`), walk.name), figuresOf(walk)];
    return make("tr", {}, name, ...[outcome, cost, moves, efficiency].map((figure) => make("td", {}, tidy(figure))));
  };
  byId("standings").replaceChildren(...[...walks].sort((a, b) => (b.efficiency ?? 0) - (a.efficiency ?? 0)).map(row));
}

/** @type {View} */
export const raceView = {
  plays: true,

  clear() {
    racers = [];
    unload();
    ["standings", "race-notes"].forEach((id) => byId(id).replaceChildren());
  },

  async refresh(signal) {
    /** @type {{racers: (Walk & {prices: number[]})[], notes: string[]}} */
    const { racers: walks, notes } = await askUnlessStale("race", await request(), signal);
    racers = walks.map((walk) => {
      let cost = 0;
      return { trail: new Trail(walk), costs: [0, ...walk.prices.map((price) => (cost += price))], moves: 0 };
    });
    showStandings(walks);
    byId("race-notes").textContent = [...notes, ...turnedDials()].join(". ");
    load("cost", Math.ceil(Math.max(...racers.map(({ costs }) => costs[costs.length - 1]))), advance);
  },

  paint() {
    racers.forEach(({ trail, moves }, lane) => {
      const [ink, shift] = [colour(`series-${lane}`), ((lane - (racers.length - 1) / 2) * 0.75) / racers.length];
      const [x, y] = trail.after(moves);
      trail.paint(ink, { moves, shift, width: Math.min(0.26, 0.65 / racers.length) });
      if (`${[x, y]}` !== `${state.drawing.goal}`) onTop.push(() => disc([x + shift, y + shift], ink));
    });
  },
};

/** @param {Catalogue} catalogue */
export function setUpRace({ solvers }) {
  const others = treeChoices("racers", AT_FIRST, solvers);
  request = async () => ({ ...task(), programs: [chosenTree(), ...(await others())], solvers: ticked("racers").filter((name) => solvers.includes(name)) });
  byId("racers").onchange = refreshView;
  byId("race-gif").onclick = attempt(async () => download("animation", await request()));
}
