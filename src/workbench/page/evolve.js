// Live evolution, and earlier runs.

import { ask, attempt, follower, oneAtATime } from "./api.js";
import { disc, onTop, repaint } from "./board.js";
import { chart, convergence } from "./chart.js";
import { byId, checkbox, colour, field, offer, ticked } from "./dom.js";
import { change, state, task } from "./state.js";
import { Trail } from "./trail.js";

/** @import { Catalogue, Point, Program, Sample } from "./api.js" */
/** @import { View } from "./state.js" */

/**
 * @typedef {{cases: number, arrived: number, efficiency: number}} Scores
 * @typedef {{program: Program, nodes: number, validation: Scores, test?: Scores}} Member
 * @typedef {{running?: boolean, out?: string, command?: string, generations?: number, seconds_left?: number,
 *   curve?: Sample[], front?: Member[], champion?: number}} Run The champion is named by its size.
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
const words = ({ cases, arrived, efficiency }) => `efficiency ${efficiency.toFixed(3)}, arrives on ${arrived} of ${cases}`;

/** @param {number} index */
function pick(index) {
  picked = run.front?.[index]?.nodes ?? 0;
  show(run);
}

/** @param {Run} next */
function show(next) {
  const hasEnded = run.running && !next.running;
  run = next;
  const [{ running = false, curve = [], front = [], generations = 0 }, member] = [run, chosen()];
  field("evolve-start").disabled = field("runs").disabled = running;
  field("evolve-stop").disabled = !running;
  byId("chosen").hidden = !member;
  byId("evolve-command").textContent = run.command ?? "";
  convergence("curve", "Efficiency", "generation", curve, generations, ["training mean", "champion in validation"]);
  const points = front.map((tree) => /** @type {Point} */ ([tree.nodes, tree.validation.efficiency]));
  const place = member ? front.indexOf(member) : -1;
  chart("front", "The best tree of each size", "nodes", [{ label: "validation efficiency", colour: "series-0", points, pick, picked: place }]);

  const labels = front.map((tree) => `${tree.nodes} nodes: ${words(tree.validation)}`);
  // Filling a menu closes it, so it is left alone unless it has changed.
  if (menu !== `${labels}${place}`) {
    offer("member", front.map((_, index) => `${index}`), labels);
    field("member").value = `${place}`;
  }
  menu = `${labels}${place}`;
  if (running) {
    const left = run.seconds_left ? `, about ${run.seconds_left} s left` : "";
    byId("evolve-status").textContent = `Generation ${curve.at(-1)?.step ?? 0} of ${generations}${left}.`;
  } else if (member?.test) {
    byId("evolve-status").textContent = `Saved in ${run.out}. On its test cases: ${words(member.test)}.`;
  }
  if (hasEnded) attempt(listRuns)();
  if (member?.program.text !== walkedText) evolveView.refresh();
}

const follow = follower("evolution", show);

async function listRuns() {
  const { runs } = await ask("runs");
  offer("runs", ["", ...runs], [runs.length ? "open…" : "none yet", ...runs]);
}

/** @type {View} */
export const evolveView = {
  refresh: oneAtATime(async () => {
    if (state.view !== "evolve") return;
    const program = chosen()?.program;
    walkedText = program?.text ?? "";
    trail = program ? new Trail(await ask("walk", { ...task(), program })) : null;
    repaint();
  }),

  paint() {
    const end = trail?.after(trail.moves);
    trail?.paint(colour("series-0"));
    if (end && `${end}` !== `${state.drawing.goal}`) onTop.push(() => disc(end, colour("series-1"), "!"));
  },
};

/** @param {Catalogue} catalogue */
export function setUpEvolve({ families, default_families }) {
  byId("families").append(...families.map((family) => checkbox(family, default_families.includes(family))));
  byId("train-on").onchange = () => (byId("families").hidden = field("train-on").value === "drawing");
  byId("evolve-start").onclick = attempt(async () => {
    if (!field("generations").reportValidity()) return;
    const [senses, seed, generations] = [field("senses").value, field("seed").value, Number(field("generations").value)];
    const drawing = field("train-on").value === "drawing" ? state.drawing : null;
    picked = 0;
    show(await ask("evolve", { senses, seed, generations, drawing, families: ticked("families") }));
    follow();
  });
  byId("evolve-stop").onclick = attempt(() => ask("stop-evolution"));
  byId("runs").onchange = attempt(async () => {
    picked = 0;
    if (field("runs").value) show(await ask("run", { name: field("runs").value }));
  });
  byId("member").onchange = () => pick(Number(field("member").value));
  byId("adopt").onclick = () => change({ program: chosen()?.program ?? state.program, view: "walk" });
  attempt(listRuns)();
  follow();
}
