// The stepper: one program on the map, action by action.

import { ask, attempt, download, oneAtATime, Refusal } from "./api.js";
import { agent, board, disc, onTop, outline, repaint } from "./board.js";
import { byId, colour, field, offer, showFigures } from "./dom.js";
import { load } from "./player.js";
import { change, listeners, state, task } from "./state.js";
import { Trail } from "./trail.js";
import { light, showTree } from "./tree.js";

/** @import { Catalogue, Point, Walk } from "./api.js" */
/** @import { Task, View } from "./state.js" */

/**
 * The moment before an action.
 * @typedef {{position: Point, heading: number, moves: number, cost: number, answers: [number, boolean][],
 *   sensed: [Point, boolean][], node: number | null, action: string | null, outcome: string | null}} Frame
 */

/** Frames come from the server this many at a time. */
const WINDOW = 256;
const WINDOWS_KEPT = 8;

/** @type {Trail | null} */
let trail = null;
/** @type {Frame | null} */
let frame = null;
let [treeText, wanted] = ["", {}];

/** @param {Frame} next @param {boolean} follow */
function showFrame(next, follow) {
  frame = next;
  const { position, heading, cost, action, node, outcome, answers } = frame;
  const deed = outcome === "died" ? "died: it moved into a wall" : (outcome ?? (node === null ? `the guard: ${action}` : action));
  byId("moment").textContent = `At ${position} facing ${["east", "south", "west", "north"][heading]}, cost so far ${cost}: ${deed}`;
  light(node ?? answers.at(-1)?.[0], follow);
  repaint();
}

/** What the player calls to show a place in one walk. @param {Task} walked @param {number} actions */
function projector(walked, actions) {
  /** @type {Map<string, Promise<{frames: Frame[]}>>} */
  const windows = new Map();
  const windowAt = (/** @type {number} */ first, /** @type {number} */ stride) => {
    const found = windows.get(`${first} ${stride}`) ?? ask("steps", { ...walked, first, stride, count: WINDOW });
    windows.set(`${first} ${stride}`, found);
    if (windows.size > WINDOWS_KEPT) windows.delete([...windows.keys()][0]);
    return found;
  };
  let [place, stride] = [-1, 0];
  const fetchAndShow = oneAtATime(async () => {
    const [mine, at, step] = [wanted, place, stride];
    const first = at - (at % (WINDOW * step));
    const { frames } = await windowAt(first, step);
    if (mine === walked && wanted === walked) showFrame(frames[Math.min(Math.ceil((at - first) / step), frames.length - 1)], byId("play").textContent === "Play");
    // So that playing does not wait at the end of this window.
    if (at - first > (WINDOW * step) / 2 && first + WINDOW * step <= actions) windowAt(first + WINDOW * step, step).catch(() => {});
  });
  return (/** @type {number} */ newPlace, /** @type {number} */ newStride) => {
    if (newPlace === place) return;
    [place, stride] = [newPlace, newStride];
    fetchAndShow();
  };
}

/** Shows a mistake below the text. A click on it goes to its place. @param {Refusal | null} mistake */
function showMistake(mistake) {
  Object.assign(byId("mistake"), { hidden: !mistake, textContent: mistake?.message });
  byId("text").ariaInvalid = `${Boolean(mistake)}`;
  if (!mistake) return;
  editAsText(true);
  byId("mistake").onclick = () => {
    const lines = field("text").value.split("\n").slice(0, (mistake.line ?? 1) - 1);
    const offset = lines.reduce((sum, line) => sum + line.length + 1, (mistake.column ?? 1) - 1);
    field("text").focus();
    field("text").setSelectionRange(offset, offset + (field("text").value.slice(offset).match(/^\w+/)?.[0].length ?? 1));
  };
}

/** @param {boolean} editing */
function editAsText(editing) {
  byId("edit").ariaPressed = `${editing}`;
  byId("text").hidden = !editing;
  byId("tree").hidden = editing;
}

/** @param {Walk} walk */
export const figuresOf = ({ outcome, moves, turns, cost, optimum, efficiency }) =>
  ({ outcome, moves, turns, cost, optimum: optimum ?? "no route", efficiency: efficiency?.toFixed(3) ?? "–" });

/** @type {View} */
export const walkView = {
  plays: true,

  refresh: oneAtATime(async () => {
    const walked = task();
    let walk;
    try {
      walk = await ask("walk", walked);
    } catch (error) {
      if (!(error instanceof Refusal && error.line)) throw error;
      [trail, frame, wanted] = [null, null, {}];
      showFigures("walk-figures", { outcome: "not a program yet" });
      showMistake(error);
      return repaint();
    }
    [trail, wanted] = [new Trail(walk), walked];
    showMistake(null);
    showFigures("walk-figures", { ...figuresOf(walk), ...(walked.guard ? { takeovers: walk.takeovers } : {}) });
    if (treeText !== walked.program.text) showTree(walk.outline);
    treeText = walked.program.text;
    if (board.view === walkView) load("action", walk.actions, projector(walked, walk.actions));
    repaint();
  }),

  paint() {
    const [path, now] = [trail, frame];
    path?.paint(colour("series-0"), { alpha: 0.35 });
    if (!path || !now) return;
    path.paint(colour("series-0"), { moves: now.moves });
    onTop.push(() => {
      if (`${path.after(path.moves)}` !== `${state.drawing.goal}`) disc(path.after(path.moves), colour("series-1"), "!");
      now.sensed.forEach(([cell, yes]) => outline(cell, colour("series-1"), !yes));
      agent(now.position, now.heading, colour(now.action && now.node === null && !now.outcome ? "series-2" : "series-0"));
    });
  },
};

/** @param {Catalogue} catalogue */
export function setUpWalk({ exports }) {
  offer("export-as", exports);
  byId("export").onclick = attempt(() => download("export", { ...task(), to: field("export-as").value }));
  byId("walk-gif").onclick = attempt(() => download("animation", { ...task(), programs: [state.program], solvers: [] }));
  byId("edit").onclick = () => editAsText(byId("edit").ariaPressed !== "true");
  byId("text").oninput = () => change({ program: { ...state.program, name: "edited", text: field("text").value } });
  listeners.push(({ program }) => {
    if (program && program.text !== field("text").value) field("text").value = program.text;
  });
}
