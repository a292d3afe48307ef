// The stepper: one program on the map, action by action.

import { ask, askUnlessStale, attempt, download, oneAtATime, Refusal } from "./api.js";
import { agent, disc, onTop, outline, repaint } from "./board.js";
import { byId, colour, field, offer, showFigures, tidy } from "./dom.js";
import { Mind, setUpDials, showRoutes } from "./mind.js";
import { isPlaying, load, unload } from "./player.js";
import { editTreeAsText, showMistake } from "./source.js";
import { chosenTree, state, task } from "./state.js";
import { Trail } from "./trail.js";
import { light, showTree } from "./tree.js";

/** @import { Catalogue, Drawing, Point, Walk } from "./api.js" */
/** @import { View } from "./state.js" */

/**
 * The moment before an action.
 * @typedef {import("./mind.js").Moment & {position: Point, heading: number, moves: number, cost: number, answers: [number, boolean][],
 *   sensed: [Point, boolean][], node: number | null, action: string | null, outcome: string | null}} Frame
 */

/** Frames come from the server this many at a time. */
const WINDOW = 256;
const WINDOWS_KEPT = 8;

/** @type {Trail | null} */
let trail = null;
/** @type {Frame | null} */
let frame = null;
/** @type {Mind | null} */
let mind = null;
let treeText = "";
/** The tree's nodes, in prefix order. @type {{name: string}[]} */
let nodes = [];

/** Shows the last of some frames. @param {Frame[]} frames From the beginning of their window. @param {Drawing} drawing */
function showFrame(frames, drawing) {
  frame = frames[frames.length - 1];
  mind = frame.news && new Mind(frames, drawing);
  const { position, heading, cost, action, node, outcome, answers } = frame;
  const deed = outcome === "died" ? "died: it moved into a wall" : (outcome ?? (node === null ? `the guard: ${action}` : action));
  byId("moment").textContent = `At ${position} facing ${["east", "south", "west", "north"][heading]}, cost so far ${tidy(cost)}: ${deed}`;
  byId("asked").textContent = answers.map(([asked, yes]) => `${nodes[asked].name}? ${yes ? "yes" : "no"}`).join(", ");
  light(node ?? answers.at(-1)?.[0], isPlaying());
  repaint();
}

/** What the player calls to show a place in one walk. @param {{drawing: Drawing}} walked @param {number} actions @param {AbortSignal} signal */
function projector(walked, actions, signal) {
  /** @type {Map<string, Promise<{frames: Frame[]}>>} */
  const windows = new Map();
  const windowAt = (/** @type {number} */ first, /** @type {number} */ stride) => {
    const key = `${first} ${stride}`;
    const found = windows.get(key) ?? ask("steps", { ...walked, first, stride, count: WINDOW });
    // A request that failed is made again when it is next needed.
    if (!windows.has(key)) found.catch(() => windows.delete(key));
    windows.set(key, found);
    if (windows.size > WINDOWS_KEPT) windows.delete([...windows.keys()][0]);
    return found;
  };
  let [place, stride] = [-1, 0];
  const fetchAndShow = oneAtATime(async () => {
    const [at, step] = [place, stride];
    const first = at - (at % (WINDOW * step));
    const { frames } = await windowAt(first, step);
    if (signal.aborted) return;
    showFrame(frames.slice(0, Math.ceil((at - first) / step) + 1), walked.drawing);
    // So that playing does not wait at the end of this window.
    if (at - first > (WINDOW * step) / 2 && first + WINDOW * step <= actions) windowAt(first + WINDOW * step, step);
  });
  return (/** @type {number} */ newPlace, /** @type {number} */ newStride) => {
    if (newPlace === place || signal.aborted) return;
    [place, stride] = [newPlace, newStride];
    fetchAndShow();
  };
}

/** @param {Walk} walk */
export const figuresOf = ({ outcome, moves, turns, cost, optimum, efficiency }) =>
  ({ outcome, moves, turns, cost, optimum: optimum ?? "no route", efficiency: efficiency?.toFixed(3) ?? "–" });

/** @type {View} */
export const walkView = {
  plays: true,

  clear() {
    trail = frame = mind = null;
    unload();
    showFigures("walk-figures", { outcome: "–" });
    ["moment", "asked", "walk-notes"].forEach((id) => byId(id).replaceChildren());
    showMistake("text", null);
    if (treeText === state.program.text) return light(null, false);
    // While a formula is being typed, the editor must not move.
    if (byId("text").hidden) showRoutes([], null);
    treeText = "";
    showTree([]);
  },

  async refresh(signal) {
    const walked = task();
    let walk;
    try {
      walk = await askUnlessStale("walk", walked, signal);
    } catch (error) {
      if (signal.aborted || !(error instanceof Refusal && error.line && !error.file)) throw error;
      walkView.clear();
      showFigures("walk-figures", { outcome: "not a program yet" });
      showMistake("text", error);
      return editTreeAsText(true);
    }
    [trail, frame, nodes] = [new Trail(walk), null, walk.outline];
    if (!walk.dials) mind = null;
    showRoutes(walk.routes, walk.dials);
    showMistake("text", null);
    showFigures("walk-figures", { ...figuresOf(walk), ...(walked.guard ? { takeovers: walk.takeovers } : {}) });
    byId("walk-notes").textContent = walk.notes.join(". ");
    if (treeText !== walked.program.text) showTree(walk.outline);
    treeText = walked.program.text;
    load("action", walk.actions, projector(walked, walk.actions, signal), walk.guarded);
  },

  paint() {
    const [path, now] = [trail, frame];
    mind?.paint();
    path?.paint(colour("series-0"), { alpha: 0.35 });
    if (!path || !now) return;
    path.paint(colour("series-0"), { moves: now.moves });
    mind?.paintThoughts();
    onTop.push(() => {
      if (`${path.after(path.moves)}` !== `${state.drawing.goal}`) disc(path.after(path.moves), colour("series-1"), "!");
      now.sensed.forEach(([cell, yes]) => outline(cell, colour(yes ? "series-1" : "ink"), !yes));
      agent(now.position, now.heading, colour(now.action && now.node === null && !now.outcome ? "series-2" : "series-0"));
    });
  },
};

/** @param {Catalogue} catalogue */
export function setUpWalk({ exports }) {
  setUpDials();
  offer("export-as", exports);
  offer("member-export-as", exports);
  byId("export").onclick = attempt(() => download("export", { ...task(), to: field("export-as").value, guard: field("export-guard").checked }));
  byId("walk-gif").onclick = attempt(() => download("animation", { ...task(), programs: [chosenTree()], solvers: [] }));
  byId("edit").onclick = () => editTreeAsText(byId("edit").ariaPressed !== "true");
}
