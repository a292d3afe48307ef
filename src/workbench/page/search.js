// The four published searches, live.

import { ask, attempt, follower } from "./api.js";
import { layer, paintLayer, repaint, shownDrawing } from "./board.js";
import { convergence } from "./chart.js";
import { byId, colour, field, showFigures } from "./dom.js";
import { replaceDrawing } from "./editor.js";
import { change, state } from "./state.js";
import { Trail } from "./trail.js";

/** @import { Drawing, Point, Sample, Track } from "./api.js" */
/** @import { View } from "./state.js" */

/**
 * @typedef {{running?: boolean, command?: string, curve?: Sample[], path?: Track | null, tracks?: (Track | null)[],
 *   searched?: Point[], fake_walls?: Point[], drawing?: Drawing | null, step_name?: string, measure?: string,
 *   result?: Record<string, string | number>}} Status
 */

/** @type {Record<string, string>} */
const ABOUT = {
  "path-ga": "A genetic algorithm whose genome is a path. It knows the whole map, and searches it anew.",
  "fake-walls": "A genetic algorithm adds bright fake walls that steer a depth-first search to the goal. The cells searched are tinted blue.",
  swarm: "Agents wander (orange), and the best of them teach neural networks to steer. It suits a small maze.",
  labyrinth: "A search for the labyrinth in which breadth-first search expands the most rooms on the longest path.",
};

/** @type {Status} */
let status = {};
/** The map that the search began on. What it shows means nothing on another. @type {Drawing | null} */
let searchedMap = null;
/** @type {{cells: CanvasRenderingContext2D, path: Trail | null, tracks: Trail[]} | null} */
let scene = null;

/** @param {Status} next */
function show(next) {
  status = next.drawing || searchedMap === state.drawing ? next : { running: next.running };
  const { running = false, curve = [], step_name = "step", measure = "", result } = status;
  const last = curve.at(-1);
  field("search-stop").disabled = !running;
  byId("keep").hidden = !status.drawing;
  byId("search-command").textContent = status.command ?? "";
  showFigures("search-figures", last ? { [step_name]: last.step, ...(result ?? { [measure]: Math.round(last.best_so_far) }) } : {});
  convergence("search-curve", measure, step_name, curve);
  scene = null;
  repaint();
}

const follow = follower("searching", show);

function makeScene() {
  const cells = layer(shownDrawing());
  cells.fillStyle = `${colour("series-6")}55`;
  status.searched?.forEach((cell) => cells.fillRect(...cell, 1, 1));
  cells.fillStyle = colour("series-5");
  status.fake_walls?.forEach((cell) => cells.fillRect(...cell, 1, 1));
  const tracks = (status.tracks ?? []).flatMap((track) => (track ? [new Trail(track)] : []));
  return { cells, tracks, path: status.path ? new Trail(status.path) : null };
}

/** @type {View} */
export const searchView = {
  refresh: () => show(status),
  drawing: () => status.drawing ?? null,

  paint() {
    scene ??= makeScene();
    paintLayer(scene.cells);
    const { tracks } = scene;
    tracks.forEach((track, index) => track.paint(colour("series-1"), { width: 0.1, alpha: 0.4, shift: (index / tracks.length - 0.5) * 0.6 }));
    scene.path?.paint(colour("series-0"), { width: status.drawing ? 0.5 : 0.26 });
  },
};

export function setUpSearch() {
  const describe = () => (byId("about").textContent = ABOUT[field("searcher").value]);
  byId("searcher").onchange = describe;
  describe();
  byId("search-start").onclick = attempt(async () => {
    const [name, method, seed] = ["searcher", "method", "search-seed"].map((id) => field(id).value);
    searchedMap = state.drawing;
    show(await ask("search", { solver: name === "labyrinth" ? null : name, method, seed, drawing: state.drawing }));
    follow();
  });
  byId("search-stop").onclick = attempt(() => ask("stop-search"));
  byId("keep").onclick = attempt(async () => {
    const { drawing } = await ask("stop-search");
    status = {};
    replaceDrawing(drawing);
    change({ view: "walk" });
  });
}
