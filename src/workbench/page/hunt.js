// The Play view: the user steers the target, and a crowd of monsters hunts it.

import { ask, askUnlessStale, oneAtATime, pause, Refusal } from "./api.js";
import { agent, board, bringIntoView, canvas, disc, onTop, repaint } from "./board.js";
import { byId, colour, field, isShortcut, make, showFigures, swatch } from "./dom.js";
import { ARROWS } from "./editor.js";
import { tell } from "./messages.js";
import { refreshView } from "./refresh.js";
import { treeChoices } from "./shelves.js";
import { state, task } from "./state.js";

/** @import { Point, Source } from "./api.js" */
/** @import { View } from "./state.js" */
/** @typedef {{target: Point, monsters: {kind: number, position: Point, heading: number}[], catches: number[]}} Scene */

/** Milliseconds that a turn lasts. */
const TURN = 130;
/** @type {Record<string, Point>} */
const KEYS = { ...ARROWS, d: [1, 0], s: [0, 1], a: [-1, 0], w: [0, -1] };

/** @type {{id: string, names: string[], scene: Scene, turns: number, firstCatch: number | null, isPaused: boolean} | null} */
let game = null;
let seed = 1;
/** The keys that are down, and those pressed since the last turn, so that a quick tap counts. */
const [held, tapped] = [new Set(), new Set()];
/** The cell that the pointer last chose. @type {Point | null} */
let aim = null;
/** @type {() => Promise<Source[]>} */
let otherMonsters;

function show() {
  const isOver = game?.scene.monsters.length === 0;
  field("hunt-pause").disabled = !game || isOver;
  byId("hunt-pause").textContent = game && !game.isPaused && !isOver ? "Pause" : "Go";
  const [kinds, scene] = [game?.names ?? [], game?.scene];
  const row = (/** @type {string} */ name, /** @type {number} */ kind) => {
    const figures = [scene?.monsters.filter((monster) => monster.kind === kind).length, scene?.catches[kind]];
    return make("tr", {}, make("td", {}, swatch(`var(--series-${kind})`), name), ...figures.map((figure) => make("td", {}, `${figure}`)));
  };
  byId("hunters").replaceChildren(...kinds.map(row));
  showFigures("hunt-figures", game ? { turn: game.turns, "first caught in turn": game.firstCatch ?? "not yet", "still hunting": game.scene.monsters.length } : {});
  repaint();
}

/** The cell to step toward in this turn. @param {Point} target @returns {Point | null} */
function wanted([x, y]) {
  const ways = [...new Set([...held, ...tapped])].map((key) => KEYS[key]);
  tapped.clear();
  const along = (/** @type {number} */ axis) => Math.sign(ways.reduce((sum, way) => sum + way[axis], 0));
  return ways.length ? [x + along(0), y + along(1)] : aim;
}

async function playTurns() {
  while (game && !game.isPaused && game.scene.monsters.length && board.view === huntView) {
    const [mine, speed, clock] = [game, Number(field("monster-speed").value), pause(TURN)];
    const monsters_move = Math.floor((mine.turns + 1) * speed) > Math.floor(mine.turns * speed);
    try {
      mine.scene = await ask("turn", { id: mine.id, toward: wanted(mine.scene.target), monsters_move });
    } catch (error) {
      mine.isPaused = true;
      if (error instanceof Refusal && game === mine) tell("view", error.message, { "New game": refreshView });
      return show();
    }
    mine.turns++;
    if (mine.scene.catches.some(Boolean)) mine.firstCatch ??= mine.turns;
    if (game === mine) bringIntoView(mine.scene.target, 80);
    show();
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

/** @type {View} */
export const huntView = {
  clear() {
    [game, aim] = [null, null];
    show();
  },

  async refresh(signal) {
    const [id, programs, crowd] = [crypto.randomUUID(), [state.program, ...(await otherMonsters())], Number(field("crowd").value)];
    if (!Number.isInteger(crowd) || crowd < 0) throw new Error("the number of monsters must be a whole number");
    const scene = await askUnlessStale("hunt", { ...task(), id, programs, crowd, seed }, signal);
    [game, aim] = [{ id, names: programs.map(({ name }) => name), scene, turns: 0, firstCatch: null, isPaused: true }, null];
    show();
  },

  steer(cell) {
    aim = cell;
    setPaused(false);
  },

  paint() {
    const scene = game?.scene;
    scene?.monsters.forEach(({ kind, position, heading }) => agent(position, heading, colour(`series-${kind}`)));
    if (scene) onTop.push(() => disc(scene.target, colour("ink"), "@"));
  },
};

export function setUpHunt() {
  otherMonsters = treeChoices("monsters", []);
  byId("monsters").onchange = byId("crowd").oninput = refreshView;
  byId("hunt-pause").onclick = () => setPaused(!game?.isPaused);
  byId("hunt-new").onclick = () => {
    seed++;
    refreshView();
    canvas.focus();
  };
  // A menu that kept the focus would take the arrows for itself.
  addEventListener("change", ({ target }) => board.view === huntView && target instanceof HTMLSelectElement && canvas.focus());
  const keyOf = (/** @type {KeyboardEvent} */ { key }) => (key in KEYS ? key : key.toLowerCase());
  addEventListener("keydown", (event) => {
    if (board.view !== huntView || !isShortcut(event)) return;
    if (event.key === "p") setPaused(!game?.isPaused);
    if (!(keyOf(event) in KEYS)) return;
    event.preventDefault();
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
