// Live evolution, and earlier runs.

import { ask, askUnlessStale, attempt, download, follower, Offline, once, onReconnect } from "./api.js";
import { disc, onTop, repaint } from "./board.js";
import { chart, convergence, series } from "./chart.js";
import { byId, colour, count, field, offer } from "./dom.js";
import { showGallery, styleOf } from "./gallery.js";
import { tell } from "./messages.js";
import { playWith } from "./play.js";
import { load, rewind, unload } from "./player.js";
import { evolutionRequest, setUpRecipe } from "./recipe.js";
import { refreshView } from "./refresh.js";
import { paintGame } from "./replay.js";
import { recall, remember } from "./settings.js";
import { trees } from "./shelves.js";
import { change, listeners, state, task } from "./state.js";
import { Trail } from "./trail.js";

/** @import { Catalogue, Point, Sample, Source } from "./api.js" */
/** @import { View } from "./state.js" */

/**
 * @typedef {{cases: number, arrived: number, efficiency: number}} Scores
 * @typedef {{program: Source, nodes: number, validation: Scores, test?: Scores, figures?: number[], cell?: number[]}} Member
 * @typedef {{succeeds: string, figure: string, game: [string, object] | null}} Task A lone walk has no game.
 * @typedef {{running?: boolean, name?: string, out?: string, command?: string | null, generations?: number | null,
 *   seconds_left?: number, curve?: Sample[], front?: Member[], champion?: number | null, test_covers?: string, task?: Task,
 *   archive?: (Omit<import("./gallery.js").Archive, "members"> & {members: Member[]}) | null,
 *   can_resume?: boolean, notes?: string[], failure?: string}} Run The champion is named by its size.
 */

/** @type {Run} */
let run = {};
/** The text of the tree that the user picked, in place of the champion. */
let picked = "";
/** What the board shows of the chosen tree, and how far that has played. @type {Trail | import("./replay.js").Game | null} */
let played = null;
let place = 0;
let walkedText = "";
let menu = "";

const members = () => [...(run.front ?? []), ...(run.archive?.members ?? [])];
const champion = () => run.front?.find(({ nodes }) => nodes === run.champion);
const chosen = () => members().findLast(({ program }) => program.text === picked) ?? champion();
/** A tree of a run goes by the definitions that it carries. @param {Member} member */
const treeOf = ({ program }) => ({ ...program, stands_alone: true });

/** @param {Scores} scores */
const inWords = ({ cases, arrived, efficiency }) => `${run.task?.figure} ${efficiency.toFixed(3)}, ${run.task?.succeeds} on ${arrived} of ${cases}`;

/** @param {Member | undefined} member */
function pick(member) {
  picked = member?.program.text ?? "";
  rewind();
  walkedText = "";
  show(run);
}

function statusLine() {
  const { running, out, generations, seconds_left, curve = [], test_covers } = run;
  const [made, test] = [curve.at(-1)?.step ?? 0, champion()?.test];
  if (running) return `Generation ${made}${generations ? ` of ${generations}` : ""}${seconds_left ? `, about ${seconds_left} s left` : ""}.`;
  if (test) return `Saved in ${out}. The champion's test: ${inWords(test)}. These are ${test_covers}.`;
  return out ? `${out} has made ${count(made, "generation")}, and has no champion yet.` : "Start from random trees, and watch the best one on the map.";
}

function showCharts() {
  const { curve = [], front = [], generations, archive, task: { figure = "" } = {} } = run;
  const reach = generations ?? undefined;
  const placeIn = (/** @type {Member[]} */ list) => list.findIndex(({ program }) => program.text === chosen()?.program.text);
  const line = (/** @type {string} */ label, /** @type {string} */ ink, /** @type {string} */ name) => series(curve, label, ink, (sample) => sample.statistics?.[name]);
  convergence("curve", figure.replace(/^./, (first) => first.toUpperCase()), "generation", curve, reach, ["mean, training", "champion, validation"]);
  chart("sizes", "Nodes", "generation", [line("mean", "series-5", "mean_nodes"), line("champion", "series-0", "champion_nodes")], reach);
  chart("diversity", "Diversity", "generation", [line("share that behave differently", "series-2", "behavioural_diversity")], reach);
  const points = front.map((tree) => /** @type {Point} */ ([tree.nodes, tree.validation.efficiency]));
  chart("front", "The best tree of each size", "nodes", [{ label: `validation ${figure}`, colour: "series-0", points, pick: (index) => pick(front[index]), picked: placeIn(front) }]);
  showGallery(archive, placeIn(archive?.members ?? []), (index) => pick(archive?.members[index]));
}

/** @param {Member} member */
const labelOf = ({ nodes, validation, figures }) => `${count(nodes, "node")}: ${figures ? styleOf(run.archive?.axes ?? [], figures) : inWords(validation)}`;

/** @param {Run} next */
function show(next) {
  if (next.name !== run.name || next.running !== run.running) {
    picked = walkedText = "";
    listRuns().catch(() => {});
  }
  run = next;
  const [{ running = false, notes = [] }, member] = [run, chosen()];
  field("evolve-start").disabled = field("runs").disabled = running;
  field("evolve-stop").disabled = !running;
  byId("resume").hidden = running || !run.can_resume;
  byId("chosen").hidden = byId("about-charts").hidden = !member;
  byId("evolve-command").textContent = run.command ?? "";
  byId("evolve-status").textContent = statusLine();
  byId("evolve-notes").textContent = notes.join(". ");
  showCharts();

  const labels = members().map(labelOf);
  // Filling a menu closes it, so it is left alone unless it has changed.
  if (menu !== (menu = `${labels}`)) offer("member", labels.map((_, index) => `${index}`), labels);
  field("member").value = `${member ? members().indexOf(member) : -1}`;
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

/** @param {number} at */
function showPlace(at) {
  place = at;
  repaint();
}

/** @type {View} */
export const evolveView = {
  plays: true,
  hidesEnds: () => played !== null && !(played instanceof Trail),

  clear() {
    played = null;
    unload();
    byId("verdict").replaceChildren();
  },

  async refresh(signal) {
    const [member, game] = [chosen(), run.task?.game];
    walkedText = member?.program.text ?? "";
    if (!member) return evolveView.clear();
    const answer = await askUnlessStale(game ? "replay" : "walk", { ...task(), program: treeOf(member), game }, signal);
    played = game ? answer : new Trail(answer);
    const verdict = answer.verdict ?? `${answer.outcome} after ${count(answer.moves, "move")}`;
    byId("verdict").textContent = `On this map: ${verdict}.${member.test && member !== champion() ? ` This tree's test: ${inWords(member.test)}.` : ""}`;
    load(game ? "turn" : "move", game ? answer.turns : answer.moves, showPlace);
  },

  paint() {
    if (!(played instanceof Trail)) return played && paintGame(played, place);
    const [end, moves] = [played.after(played.moves), Math.min(place, played.moves)];
    const here = played.after(moves);
    played.paint(colour("series-0"), { alpha: 0.35 });
    played.paint(colour("series-0"), { moves });
    onTop.push(() => disc(here, colour("series-0")));
    if (`${end}` !== `${state.drawing.goal}`) onTop.push(() => disc(end, colour("series-1"), "!"));
  },
};

function adopt() {
  const member = chosen();
  if (!member) return;
  trees.add({ ...member.program, name: `${run.name?.split(/[/\\]/).pop()}, ${count(member.nodes, "node")}` }, { isFixed: Boolean(member.program.stored) });
  change({ dials: [null, null, null], view: playWith(run.task?.game?.[0]) ? "hunt" : "walk" });
}

function exportMember() {
  const member = chosen();
  return member && download("export", { ...task(), program: treeOf(member), to: field("member-export-as").value, guard: true });
}

/** @param {Catalogue} catalogue */
export function setUpEvolve(catalogue) {
  setUpRecipe(catalogue);
  byId("evolve-start").onclick = once(() => start("evolve", evolutionRequest()));
  byId("resume").onclick = once(() => start("resume", { name: run.name }));
  byId("evolve-stop").onclick = attempt(() => ask("stop-evolution"));
  byId("runs").onchange = attempt(() => field("runs").value && openRun(field("runs").value));
  byId("member").onchange = () => pick(members()[Number(field("member").value)]);
  byId("adopt").onclick = adopt;
  byId("member-export").onclick = attempt(exportMember);
  const look = () => listRuns().then(follow, () => {});
  listeners.push(({ view }) => view === "evolve" && look());
  onReconnect.push(look);
  show({});
  attempt(async () => {
    if ((await listRuns()).includes(recall("run"))) await openRun(recall("run"));
  })().then(follow);
}
