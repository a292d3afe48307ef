// Starts the page, and joins its views to the state.

import { ask, attempt } from "./api.js";
import { board, repaint } from "./board.js";
import { byId, field, offer, tell } from "./dom.js";
import { evolveView, setUpEvolve } from "./evolve.js";
import { heatView } from "./heat.js";
import { generate, setUpMapFiles } from "./mapfiles.js";
import { raceView, setUpRace } from "./race.js";
import { searchView, setUpSearch } from "./search.js";
import { change, listeners, state } from "./state.js";
import { setUpWalk, walkView } from "./walk.js";

/** @import { Catalogue, Program } from "./api.js" */

/** @type {Record<string, import("./state.js").View>} */
const VIEWS = { walk: walkView, evolve: evolveView, race: raceView, search: searchView, heat: heatView };

function showView() {
  board.view = VIEWS[state.view];
  byId("transport").hidden = !board.view.plays;
  for (const name of Object.keys(VIEWS)) {
    byId(name).hidden = name !== state.view;
    byId(`show-${name}`).ariaPressed = `${name === state.view}`;
  }
}

/** The menu has the shipped programs, and the last one of the user's own. @param {Program[]} shipped */
function setUpPrograms(shipped) {
  let programs = shipped;
  listeners.push(({ program }) => {
    if (!program) return;
    const isSame = (/** @type {Program} */ other) => other.name === program.name && other.text === program.text;
    if (!programs.some(isSame)) programs = [...shipped, program];
    offer("program", programs.map((_, index) => `${index}`), programs.map(({ name }) => name));
    field("program").value = `${programs.findIndex(isSame)}`;
  });
  byId("program").onchange = () => change({ program: programs[Number(field("program").value)] });
}

async function start() {
  /** @type {Catalogue} */
  const catalogue = await ask("start");
  setUpMapFiles(catalogue);
  if (!state.drawing.width) await generate();
  [setUpWalk, setUpEvolve, setUpRace, setUpSearch].forEach((setUp) => setUp(catalogue));
  setUpPrograms(catalogue.programs);
  Object.keys(VIEWS).forEach((view) => (byId(`show-${view}`).onclick = () => change({ view })));
  byId("guard").onchange = () => change({ guard: field("guard").checked });
  byId("theme").onclick = () => change({ theme: state.theme === "dark" ? "light" : "dark" });
  listeners.push(({ view, theme }) => {
    if (view) showView();
    if (theme) document.documentElement.dataset.theme = theme;
    board.view?.refresh();
    repaint();
  });
  field("guard").checked = state.guard;
  change({ ...state, program: state.program.name ? state.program : catalogue.programs[0] });
}

byId("dismiss").onclick = () => tell("");
addEventListener("keydown", (event) => event.key === "Escape" && tell(""));
attempt(start)();
