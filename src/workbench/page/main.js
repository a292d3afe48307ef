// Starts the page, and joins its views to the state.

import { ask, attempt, onReconnect } from "./api.js";
import { board, repaint } from "./board.js";
import { byId, field, offer } from "./dom.js";
import { evolveView, setUpEvolve } from "./evolve.js";
import "./gestures.js";
import { heatView } from "./heat.js";
import { setUpMapFiles } from "./mapfiles.js";
import { tell } from "./messages.js";
import { playView, setUpPlay } from "./play.js";
import { raceView, setUpRace } from "./race.js";
import { offerRecipes } from "./recipe.js";
import { recover, recoverHistory } from "./recovery.js";
import { refreshView } from "./refresh.js";
import { searchView, setUpSearch } from "./search.js";
import { keepControls, recallOneOf, remember } from "./settings.js";
import { openShelves, setUpShelves } from "./shelves.js";
import { change, listeners, state } from "./state.js";
import { setUpWalk, walkView } from "./walk.js";
import { setUpWords, wordsView } from "./words.js";

/** @import { Catalogue } from "./api.js" */

/** @type {Record<string, import("./state.js").View>} */
const VIEWS = { walk: walkView, words: wordsView, evolve: evolveView, race: raceView, hunt: playView, search: searchView, heat: heatView };
/** The parts of the state that results depend on. */
const ASKED_ABOUT = ["drawing", "program", "dials", "words", "guard", "movement", "view"];

function showView() {
  if (board.view === VIEWS[state.view]) return;
  board.view = VIEWS[state.view];
  board.view.clear();
  ["view", "game"].forEach((source) => tell(source, ""));
  byId("transport").hidden = !board.view.plays;
  byId("stage").classList.toggle("steered", Boolean(board.view.steer ?? board.view.pick));
  for (const name of Object.keys(VIEWS)) {
    byId(name).hidden = name !== state.view;
    byId(`show-${name}`).ariaPressed = `${name === state.view}`;
  }
}

/** @param {string} theme */
function showTheme(theme) {
  document.documentElement.dataset.theme = theme;
  change({ theme });
}

const keptTheme = () => recallOneOf("theme", ["light", "dark"]) ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

function setUpHeader() {
  Object.keys(VIEWS).forEach((view) => (byId(`show-${view}`).onclick = () => change({ view })));
  byId("guard").oninput = () => change({ guard: field("guard").checked });
  byId("movement").oninput = () => change({ movement: field("movement").value });
  byId("theme").onclick = () => {
    showTheme(state.theme === "dark" ? "light" : "dark");
    remember("theme", state.theme);
  };
  listeners.push((changes) => {
    if (changes.view) showView();
    if (changes.view) remember("view", state.view);
    if (ASKED_ABOUT.some((part) => part in changes)) {
      tell("action", "");
      refreshView();
    }
    repaint();
  });
}

async function start() {
  /** @type {Catalogue} */
  const catalogue = await ask("start");
  offer("movement", ["", ...catalogue.movements], ["the tree's own", ...catalogue.movements]);
  [setUpShelves, setUpMapFiles, setUpWalk, setUpRace, setUpPlay, offerRecipes].forEach((setUp) => setUp(catalogue));
  await recover();
  showTheme(keptTheme());
  keepControls();
  await openShelves();
  recoverHistory();
  [setUpHeader, setUpWords, setUpEvolve, setUpSearch].forEach((setUp) => setUp(catalogue));
  change({ guard: field("guard").checked, movement: field("movement").value, view: recallOneOf("view", Object.keys(VIEWS)) ?? "walk" });
  document.querySelectorAll("[inert]").forEach((part) => part.removeAttribute("inert"));
}

showTheme(keptTheme());
onReconnect.push(() => (board.view ? refreshView() : location.reload()));
attempt(start)();
