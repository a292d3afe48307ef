// A race between programs and solvers on the map.

import { ask, attempt, download, oneAtATime } from "./api.js";
import { board, disc, onTop, repaint } from "./board.js";
import { byId, checkbox, colour, make, ticked } from "./dom.js";
import { load } from "./player.js";
import { state, task } from "./state.js";
import { Trail } from "./trail.js";
import { figuresOf } from "./walk.js";

/** @import { Catalogue, Walk } from "./api.js" */
/** @import { View } from "./state.js" */

const AT_FIRST = ["astar", "least-visited", "bug"];

/** Each racer's path, its cost after each move, and the moves that it has made by now. @type {{trail: Trail, costs: number[], moves: number}[]} */
let racers = [];
/** @type {Catalogue} */
let catalogue;

function request() {
  const names = ticked("racers");
  const others = catalogue.programs.filter(({ name }) => names.includes(name) && name !== state.program.name);
  return { ...task(), programs: [state.program, ...others], solvers: catalogue.solvers.filter((name) => names.includes(name)) };
}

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
    const [swatch, { outcome, cost, moves, efficiency }] = [make("i", {}), figuresOf(walk)];
    swatch.style.background = `var(--series-${walks.indexOf(walk)})`;
    return make("tr", {}, make("td", {}, swatch, walk.name), ...[outcome, cost, moves, efficiency].map((figure) => make("td", {}, `${figure}`)));
  };
  byId("standings").replaceChildren(...[...walks].sort((a, b) => (b.efficiency ?? 0) - (a.efficiency ?? 0)).map(row));
}

/** @type {View} */
export const raceView = {
  plays: true,

  refresh: oneAtATime(async () => {
    /** @type {(Walk & {prices: number[]})[]} */
    const walks = (await ask("race", request())).racers;
    racers = walks.map((walk) => {
      let cost = 0;
      return { trail: new Trail(walk), costs: [0, ...walk.prices.map((price) => (cost += price))], moves: 0 };
    });
    showStandings(walks);
    if (board.view === raceView) load("cost", Math.max(...walks.map((walk) => walk.cost)), advance);
  }),

  paint() {
    racers.forEach(({ trail, moves }, lane) => {
      const [ink, shift] = [colour(`series-${lane}`), ((lane - (racers.length - 1) / 2) * 0.75) / racers.length];
      const [x, y] = trail.after(moves);
      trail.paint(ink, { moves, shift, width: Math.min(0.26, 0.65 / racers.length) });
      if (`${[x, y]}` !== `${state.drawing.goal}`) onTop.push(() => disc([x + shift, y + shift], ink));
    });
  },
};

/** @param {Catalogue} offered */
export function setUpRace(offered) {
  catalogue = offered;
  const names = [...catalogue.programs.map(({ name }) => name), ...catalogue.solvers];
  byId("racers").append(...names.map((name) => checkbox(name, AT_FIRST.includes(name))));
  byId("racers").onchange = raceView.refresh;
  byId("race-gif").onclick = attempt(() => download("animation", request()));
}
