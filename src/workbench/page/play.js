// The Play view: the user flees, hunts, sneaks or gives orders, among units that have the chosen trees.

import { ask, askUnlessStale, attempt, oneAtATime, pause, Refusal } from "./api.js";
import { agent, board, bringIntoView, canvas, disc, onTop, pen, repaint } from "./board.js";
import { byId, colour, count, field, fillIn, isShortcut, make, numberIn, showFigures, swatch } from "./dom.js";
import { ARROWS } from "./editor.js";
import { tell } from "./messages.js";
import { refreshView } from "./refresh.js";
import { treeChoices, trees } from "./shelves.js";
import { chosenTree, state, task } from "./state.js";

/** @import { Point, Source } from "./api.js" */
/** @import { View } from "./state.js" */

/**
 * @typedef {{kind: number, position: Point, heading: number, has_settled: boolean}} Unit
 * @typedef {{user: Point, units: Unit[], catches: [number, Point][], watched: Point[], ending: string | null}} Scene
 */

/** Each game by the task of its units: the shipped tree for it, what the user is to do, and the table's last column. @type {Record<string, {tree: string, about: string, done: string}>} */
const GAMES = {
  chase: { tree: "navigator", about: "You are the @. A monster that gets beside you has caught you, and leaves the map.", done: "Caught you" },
  flee: { tree: "runner", about: "You are the @. Get beside a monster to catch it.", done: "Caught" },
  explore: { tree: "explorer", about: "You are the @. Reach G, and keep off the ground that the guards see.", done: "" },
  rally: { tree: "navigator", about: "The squad gathers at the @. Click where it is to go.", done: "Settled" },
};
/** Milliseconds that a turn lasts. */
const TURN = 130;
/** @type {Record<string, Point>} */
const KEYS = { ...ARROWS, d: [1, 0], s: [0, 1], a: [-1, 0], w: [0, -1] };

/** @type {{id: string, task: string, names: string[], scene: Scene, turns: number, firstCatch: number | null, isPaused: boolean} | null} */
let game = null;
let seed = 1;
/** The keys that are down, and those pressed since the last turn, so that a quick tap counts. */
const [held, tapped] = [new Set(), new Set()];
/** The cell that the pointer last chose. @type {Point | null} */
let aim = null;
/** @type {() => Promise<Source[]>} */
let otherTrees;

function show() {
  const { about, done } = GAMES[field("game").value];
  const { units = [], catches = [], ending = null } = game?.scene ?? {};
  field("hunt-pause").disabled = !game || ending !== null;
  byId("hunt-pause").textContent = game && !game.isPaused && !ending ? "Pause" : "Go";
  byId("game-about").textContent = about;
  byId("game-done").textContent = done;
  const row = (/** @type {string} */ name, /** @type {number} */ kind) => {
    const own = units.filter((unit) => unit.kind === kind);
    const finished = game?.task === "rally" ? own.filter((unit) => unit.has_settled) : catches.filter(([caught]) => caught === kind);
    return make("tr", {}, make("td", {}, swatch(`var(--series-${kind})`), name), make("td", {}, `${own.length}`), make("td", {}, done && `${finished.length}`));
  };
  byId("hunters").replaceChildren(...(game?.names ?? []).map(row));
  showFigures("hunt-figures", game ? { turn: game.turns, ...(game.firstCatch ? { "first catch in turn": game.firstCatch, catches: catches.length } : {}) } : {});
  tell("game", ending ? `${ending} It took ${count(game?.turns ?? 0, "turn")}.` : "", { "Play again": newGame });
  repaint();
}

function order() {
  const ways = [...new Set([...held, ...tapped])].map((key) => KEYS[key]);
  tapped.clear();
  const along = (/** @type {number} */ axis) => ways.reduce((sum, way) => sum + way[axis], 0);
  return ways.length ? { step: [along(0), along(1)] } : aim && { aim };
}

async function playTurns() {
  while (game && !game.isPaused && !game.scene.ending && board.view === playView) {
    const [mine, clock] = [game, pause(TURN)];
    const speed = mine.task === "rally" ? 1 : Number(field("monster-speed").value);
    const units_move = Math.floor((mine.turns + 1) * speed) > Math.floor(mine.turns * speed);
    try {
      mine.scene = await ask("turn", { id: mine.id, order: order(), units_move });
    } catch (error) {
      mine.isPaused = true;
      if (error instanceof Refusal && game === mine) tell("view", error.message, { "New game": refreshView });
      return show();
    }
    mine.turns++;
    if (mine.scene.catches.length) mine.firstCatch ??= mine.turns;
    if (game === mine && mine.task !== "rally") bringIntoView(mine.scene.user, 80);
    if (board.view === playView) show();
    await clock;
  }
}

const keepPlaying = oneAtATime(playTurns);

/** @param {boolean} isPaused */
function setPaused(isPaused) {
  if (!game || game.isPaused === isPaused) return;
  game.isPaused = isPaused;
  show();
  keepPlaying();
}

function newGame() {
  seed++;
  refreshView();
  canvas.focus();
}

/** Chooses the game whose units have this task, and says whether there is one. @param {string | undefined} task */
export function playWith(task = "") {
  if (task in GAMES) fillIn("game", task);
  return task in GAMES;
}

/** @type {View} */
export const playView = {
  hidesEnds: () => true,

  clear() {
    game = aim = null;
    byId("game-notes").replaceChildren();
    show();
  },

  async refresh(signal) {
    const [id, programs] = [crypto.randomUUID(), [chosenTree(), ...(await otherTrees())]];
    const [crowd, played] = [numberIn("the number of units", field("crowd")) ?? 0, field("game").value];
    /** @type {Scene} */
    const scene = await askUnlessStale("play", { ...task(), id, task: played, programs, crowd, seed }, signal);
    game = { id, task: played, names: programs.map(({ name }) => name), scene, turns: 0, firstCatch: null, isPaused: true };
    aim = null;
    byId("game-notes").textContent = scene.units.length < crowd ? `This map has room for ${scene.units.length} of the ${crowd} units.` : "";
    show();
  },

  steer(cell) {
    aim = cell;
    setPaused(false);
  },

  paint() {
    if (!game) return;
    const { user, units, catches, watched } = game.scene;
    pen.beginPath();
    watched.forEach(([x, y]) => pen.rect(x - 0.5, y - 0.5, 1, 1));
    pen.fillStyle = `${colour("series-1")}55`;
    pen.fill();
    if (game.task === "explore") disc(state.drawing.goal, colour("ink"), "G");
    catches.forEach(([, at]) => disc(at, colour("series-1"), "×"));
    units.forEach(({ kind, position, heading }) => agent(position, heading, colour(`series-${kind}`)));
    onTop.push(() => disc(user, colour("ink"), "@"));
  },
};

/** One shipped tree gives way to the one that was evolved for the game. A tree of the user's stays. */
async function changeGame() {
  const { tree } = GAMES[field("game").value];
  const { label, value } = trees.current;
  if (label && value.task !== trees.documents.get(tree)?.value.task) trees.choose(await trees.get(tree));
  if (board.view === playView) refreshView();
}

export function setUpPlay() {
  otherTrees = treeChoices("monsters", []);
  byId("monsters").onchange = byId("crowd").oninput = refreshView;
  byId("game").onchange = attempt(changeGame);
  byId("hunt-pause").onclick = () => setPaused(!game?.isPaused);
  byId("hunt-new").onclick = newGame;
  // A menu or a number that kept the focus would take the arrows for itself.
  addEventListener("change", ({ target }) => board.view === playView && target instanceof HTMLSelectElement && canvas.focus());
  const keyOf = (/** @type {KeyboardEvent} */ { key }) => (key in KEYS ? key : key.toLowerCase());
  addEventListener("keydown", (event) => {
    const leavesField = event.target === byId("crowd") && event.key in ARROWS;
    if (board.view !== playView || !(leavesField || isShortcut(event))) return;
    if (event.key === "p") setPaused(!game?.isPaused);
    if (!(keyOf(event) in KEYS)) return;
    event.preventDefault();
    if (leavesField) canvas.focus();
    held.add(keyOf(event));
    if (!event.repeat) tapped.add(keyOf(event));
    aim = null;
    setPaused(false);
  });
  addEventListener("keyup", (event) => held.delete(keyOf(event)));
  addEventListener("blur", () => {
    held.clear();
    setPaused(true);
  });
}
