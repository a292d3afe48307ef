// Live evolution, and earlier runs.

import { ask, askUnlessStale, attempt, follower, Offline, onReconnect } from "./api.js";
import { disc, onTop } from "./board.js";
import { chart, convergence, series } from "./chart.js";
import { byId, checkbox, colour, count, field, offer, ticked } from "./dom.js";
import { tell } from "./messages.js";
import { refreshView } from "./refresh.js";
import { keepTicks, recall, remember } from "./settings.js";
import { trees } from "./shelves.js";
import { change, listeners, state, task } from "./state.js";
import { Trail } from "./trail.js";

/** @import { Catalogue, Point, Sample, Source } from "./api.js" */
/** @import { View } from "./state.js" */

/**
 * @typedef {{cases: number, arrived: number, efficiency: number}} Scores
 * @typedef {{program: Source, nodes: number, validation: Scores, test?: Scores}} Member
 * @typedef {{running?: boolean, name?: string, out?: string, command?: string | null, generations?: number | null,
 *   seconds_left?: number, curve?: Sample[], front?: Member[], champion?: number | null, test_covers?: string,
 *   can_resume?: boolean, notes?: string[], failure?: string}} Run The champion is named by its size.
 */

/** @type {Run} */
let run = {};
/** The size of the tree that the user picked from the front, in place of the champion. */
let picked = 0;
/** @type {Trail | null} */
let trail = null;
let [walkedText, menu] = ["", ""];

const chosen = () => [picked, run.champion].map((nodes) => run.front?.find((member) => member.nodes === nodes)).find(Boolean);

/** @param {Scores} scores */
const inWords = ({ cases, arrived, efficiency }) => `efficiency ${efficiency.toFixed(3)}, arrives on ${arrived} of ${cases}`;

/** @param {number} index */
function pick(index) {
  picked = run.front?.[index]?.nodes ?? 0;
  show(run);
}

function statusLine() {
  const { running, out, generations, seconds_left, curve = [], test_covers } = run;
  const [made, test] = [curve.at(-1)?.step ?? 0, chosen()?.test];
  if (running) return `Generation ${made}${generations ? ` of ${generations}` : ""}${seconds_left ? `, about ${seconds_left} s left` : ""}.`;
  if (test) return `Saved in ${out}. Test: ${inWords(test)}. These are ${test_covers}.`;
  return out ? `${out} has made ${count(made, "generation")}, and has no champion yet.` : "Start from random trees, and watch the best one cross the map.";
}

function showCharts() {
  const { curve = [], front = [], generations } = run;
  const [member, reach] = [chosen(), generations ?? undefined];
  const line = (/** @type {string} */ label, /** @type {string} */ ink, /** @type {string} */ name) => series(curve, label, ink, (sample) => sample.statistics?.[name]);
  convergence("curve", "Efficiency", "generation", curve, reach, ["mean, training", "champion, validation"]);
  chart("sizes", "Nodes", "generation", [line("mean", "series-5", "mean_nodes"), line("champion", "series-0", "champion_nodes")], reach);
  chart("diversity", "Diversity", "generation", [line("share that behave differently", "series-2", "behavioural_diversity")], reach);
  const points = front.map((tree) => /** @type {Point} */ ([tree.nodes, tree.validation.efficiency]));
  chart("front", "The best tree of each size", "nodes", [{ label: "validation efficiency", colour: "series-0", points, pick, picked: member && front.indexOf(member) }]);
}

/** @param {Run} next */
function show(next) {
  if (next.name !== run.name) picked = 0;
  if (next.name !== run.name || next.running !== run.running) listRuns().catch(() => {});
  run = next;
  const [{ running = false, front = [], notes = [] }, member] = [run, chosen()];
  field("evolve-start").disabled = field("runs").disabled = running;
  field("evolve-stop").disabled = !running;
  byId("resume").hidden = running || !run.can_resume;
  byId("chosen").hidden = byId("about-charts").hidden = !member;
  byId("evolve-command").textContent = run.command ?? "";
  byId("evolve-status").textContent = statusLine();
  byId("evolve-notes").textContent = notes.join(". ");
  showCharts();

  const [labels, place] = [front.map((tree) => `${count(tree.nodes, "node")}: ${inWords(tree.validation)}`), member ? front.indexOf(member) : -1];
  // Filling a menu closes it, so it is left alone unless it has changed.
  if (menu !== (menu = `${labels}`)) offer("member", front.map((_, index) => `${index}`), labels);
  field("member").value = `${place}`;
  if (state.view === "evolve" && (member?.program.text ?? "") !== walkedText) refreshView();
}

/** The server has one evolution, which every tab shows while it runs. */
const follow = follower(async () => {
  const shown = run;
  /** @type {Run} */
  const live = await ask("evolution").catch((error) => {
    if (error instanceof Offline && run.running) byId("evolve-status").textContent = "The workbench does not answer, so this run is not going on.";
    throw error;
  });
  if (shown !== run) return true;
  if (live.running || (run.running && live.name === run.name)) {
    show(live);
    remember("run", live.name);
    if (live.failure) tell("evolve", live.failure);
  } else if (run.running) {
    // The server was restarted, and the run's folder has all that is left of it.
    show({ ...run, running: false });
    await openRun(run.name ?? "");
  }
  return live.running;
});

async function listRuns() {
  /** @type {{runs: string[], unfinished: string[]}} */
  const { runs, unfinished } = await ask("runs");
  const names = [...runs, ...unfinished].sort().reverse();
  offer("runs", ["", ...names], [names.length ? "open…" : "none yet", ...names.map((name) => (unfinished.includes(name) ? `${name} (unfinished)` : name))]);
  field("runs").value = names.find((name) => name === run.name) ?? "";
  return names;
}

/** @param {string} name */
async function openRun(name) {
  const shown = run;
  try {
    const opened = await ask("run", { name });
    if (shown === run) show(opened);
    remember("run", run.name);
  } finally {
    field("runs").value = run.name ?? "";
  }
}

/** @param {string} route @param {object} request */
async function start(route, request) {
  tell("evolve", "");
  try {
    show(await ask(route, request));
  } finally {
    // After a refusal too, since its cause may be another tab's run.
    follow();
  }
}

function request() {
  const [senses, seed, generations] = ["senses", "seed", "generations"].map((id) => field(id).value.trim());
  const maps = field("train-on").value === "drawing" ? { drawing: state.drawing } : { families: ticked("families") };
  return { senses: senses || null, seed, generations: generations ? Number(generations) : null, ...maps, words: state.words.text, movement: state.vocabulary.movement };
}

/** @type {View} */
export const evolveView = {
  clear() {
    trail = null;
  },

  async refresh(signal) {
    const program = chosen()?.program;
    walkedText = program?.text ?? "";
    trail = program ? new Trail(await askUnlessStale("walk", { ...task(), program }, signal)) : null;
  },

  paint() {
    const end = trail?.after(trail.moves);
    trail?.paint(colour("series-0"));
    if (end && `${end}` !== `${state.drawing.goal}`) onTop.push(() => disc(end, colour("series-1"), "!"));
  },
};

/** @param {Catalogue} catalogue */
export function setUpEvolve({ families, default_families }) {
  const kept = keepTicks("families", default_families);
  byId("families").append(...families.map((family) => checkbox(family, kept.includes(family))));
  const showFamilies = () => (byId("families").hidden = field("train-on").value === "drawing");
  byId("train-on").onchange = showFamilies;
  showFamilies();
  byId("evolve-start").onclick = attempt(() => field("generations").reportValidity() && start("evolve", request()));
  byId("resume").onclick = attempt(() => start("resume", { name: run.name }));
  byId("evolve-stop").onclick = attempt(() => ask("stop-evolution"));
  byId("runs").onchange = attempt(() => field("runs").value && openRun(field("runs").value));
  byId("member").onchange = () => pick(Number(field("member").value));
  byId("adopt").onclick = () => {
    const member = chosen();
    if (member) trees.add({ ...member.program, name: `${run.name?.split(/[/\\]/).pop()}, ${count(member.nodes, "node")}` }, { isFixed: Boolean(member.program.stored) });
    change({ view: "walk" });
  };
  const look = () => listRuns().then(follow, () => {});
  listeners.push(({ view }) => view === "evolve" && look());
  onReconnect.push(look);
  show({});
  attempt(async () => {
    if ((await listRuns()).includes(recall("run"))) await openRun(recall("run"));
  })().then(follow);
}
