// The four published searches, live.

import { ask, attempt, follower, once, onReconnect } from "./api.js";
import { layer, paintLayer, repaint, shownDrawing } from "./board.js";
import { convergence } from "./chart.js";
import { byId, colour, field, showFigures } from "./dom.js";
import { tell } from "./messages.js";
import { recall, remember } from "./settings.js";
import { maps } from "./shelves.js";
import { change, listeners, state } from "./state.js";
import { Trail } from "./trail.js";

/** @import { Drawing, Point, Sample, Track } from "./api.js" */
/** @import { View } from "./state.js" */

/**
 * @typedef {{running?: boolean, command?: string | null, curve?: Sample[], path?: Track | null, tracks?: (Track | null)[],
 *   searched?: Point[], fake_walls?: Point[], drawing?: Drawing | null, step_name?: string, measure?: string,
 *   failure?: string, note?: string | null, result?: Record<string, string | number | null>}} Status
 */

/** @type {Record<string, string>} */
const ABOUT = {
  "path-ga": "A genetic algorithm whose genome is a path. It knows the whole map, and searches it anew.",
  "fake-walls": "A genetic algorithm adds bright fake walls that steer a depth-first search to the goal. The cells searched are tinted blue.",
  swarm: "Agents wander (orange), and the best of them teach neural networks to steer. It suits a small maze.",
  labyrinth: "A search for the labyrinth in which breadth-first search expands the most rooms on the longest path.",
};

/** This tab's search, which outlives a reload, with the problem that it began on. A labyrinth has none. @type {{id: string, problem: number | null} | null} */
let search = null;
/** @type {Status} */
let status = {};
/** @type {{cells: CanvasRenderingContext2D, path: Trail | null, tracks: Trail[]} | null} */
let scene = null;

/** A hash of the map and the words. What a search shows means nothing once they have changed. */
function problem() {
  const { drawing: { width, cells, start, goal }, words, movement } = state;
  const text = `${[width, start, goal, cells, words.text, movement]}`;
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

/** @param {Status} next */
function show(next) {
  [status, scene] = [next, null];
  const { running = false, curve = [], step_name = "step", measure = "", result } = status;
  const last = curve.at(-1);
  const figures = Object.entries(result ?? { [measure]: Math.round(last?.best_so_far ?? 0) }).map(([name, figure]) => [name, figure ?? "no route"]);
  field("search-stop").disabled = !running;
  byId("labyrinth").hidden = !status.drawing;
  byId("search-command").textContent = status.command ?? "";
  byId("search-notes").textContent = status.note ?? "";
  showFigures("search-figures", last ? { [step_name]: last.step, ...Object.fromEntries(figures) } : {});
  convergence("search-curve", measure, step_name, curve);
  repaint();
}

/** Stops the search, and shows the user's map again. */
function drop() {
  if (search) ask("stop-search", search).catch(() => {});
  search = null;
  remember("search", null, "sessionStorage");
  tell("search", "");
  show({});
}

const follow = follower(async () => {
  const mine = search;
  if (!mine) return false;
  /** @type {Status} */
  const latest = await ask("searching", mine);
  if (mine !== search) return true;
  // A server that was restarted knows nothing of it. What was found so far still holds, but not its command.
  const isLost = latest.running === undefined;
  if (isLost && status.running) tell("search", "The search ended when the workbench was restarted.");
  if (latest.failure) tell("search", latest.failure);
  show(isLost ? { ...status, running: false, command: status.running ? null : status.command } : latest);
  return latest.running;
});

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
  refresh() {},
  clear() {},
  drawing: () => status.drawing ?? null,

  paint() {
    scene ??= makeScene();
    paintLayer(scene.cells);
    const { tracks } = scene;
    tracks.forEach((track, index) => track.paint(colour("series-1"), { width: 0.1, alpha: 0.4, shift: (index / tracks.length - 0.5) * 0.6 }));
    scene.path?.paint(colour("series-0"), { width: status.drawing ? 0.5 : 0.26 });
  },
};

async function start() {
  const [name, method, seed] = ["searcher", "method", "search-seed"].map((id) => field(id).value);
  const solver = name === "labyrinth" ? null : name;
  const begun = { id: crypto.randomUUID(), problem: solver ? problem() : null };
  const { drawing, words, vocabulary: { movement } } = state;
  // The search that is shown stays until the server has taken the next.
  const first = await ask("search", { id: begun.id, solver, method, seed, drawing, words: words.text, movement });
  drop();
  search = begun;
  remember("search", search, "sessionStorage");
  show(first);
  dropIfStale();
  follow();
}

function dropIfStale() {
  if (search && search.problem !== null && search.problem !== problem()) drop();
}

export function setUpSearch() {
  const describe = () => (byId("about").textContent = ABOUT[field("searcher").value]);
  byId("searcher").onchange = describe;
  describe();
  byId("search-start").onclick = once(start);
  byId("search-stop").onclick = attempt(() => search && ask("stop-search", search));
  byId("leave").onclick = drop;
  byId("keep").onclick = () => {
    const { drawing } = status;
    drop();
    if (drawing) maps.add({ ...drawing, name: "labyrinth" });
    change({ view: "walk" });
  };
  listeners.push((changes) => {
    if (changes.theme) scene = null;
    if (changes.drawing || changes.words || "movement" in changes) dropIfStale();
  });
  const earlier = recall("search", "sessionStorage");
  if (typeof earlier?.id === "string") search = earlier;
  show({});
  onReconnect.push(follow);
  follow();
}
