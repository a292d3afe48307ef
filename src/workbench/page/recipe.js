// The fields of the Evolve view, which say what to evolve.

import { byId, checkbox, field, fillIn, numberIn, offer, ticked } from "./dom.js";
import { keepTicks } from "./settings.js";
import { maps, words } from "./shelves.js";
import { state } from "./state.js";

/** @import { Catalogue } from "./api.js" */

/** Koza's problem, as the fields have it. */
const ANT = { task: "collect", agents: "", wrap: true, "max-actions": "600", senses: "ant", "train-on": "drawing", recipe: "standard" };

/** A field that is hidden or empty leaves its setting to the command's default. */
export function evolutionRequest() {
  const isShown = (/** @type {string} */ id) => !byId(id).closest("label")?.hidden;
  const text = (/** @type {string} */ id) => (isShown(id) && field(id).value.trim()) || null;
  const number = (/** @type {string} */ id) => (isShown(id) ? numberIn(id.replace(/^evolve-/, "").replace("-", " "), field(id)) : null);
  return {
    task: text("task"),
    crowd: number("agents"),
    target_speed: number("target-speed"),
    keep: number("evolve-keep"),
    wrap: (isShown("wrap") && field("wrap").checked) || null,
    max_actions: number("max-actions"),
    recipe: text("recipe"),
    objectives: text("objectives"),
    behaviours: text("behaviours"),
    senses: text("senses"),
    seed: field("seed").value,
    generations: number("generations"),
    ...(field("train-on").value === "drawing" ? { drawing: state.drawing } : { families: byId("families").hidden ? null : ticked("families") }),
    words: state.words.text,
    movement: state.vocabulary.movement,
  };
}

/** @param {Catalogue} catalogue */
export function offerRecipes({ tasks, recipes }) {
  offer("task", tasks.map(({ name }) => name));
  offer("recipe", recipes);
}

/** @param {Catalogue} catalogue */
export function setUpRecipe({ families, default_families, tasks, trail, food }) {
  const kept = keepTicks("families", default_families);
  byId("families").append(...families.map((family) => checkbox(family, kept.includes(family))));
  const showFields = () => {
    const [task, recipe] = [field("task").value, field("recipe").value];
    const asked = [...(tasks.find(({ name }) => name === task)?.terms ?? []), recipe, task === "walk" ? "" : "game"];
    for (const label of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-for]"))) label.hidden = !asked.includes(label.dataset.for ?? "");
    byId("families").hidden = field("train-on").value !== "generated";
  };
  for (const id of ["task", "recipe", "train-on"]) byId(id).onchange = showFields;
  showFields();
  byId("ant").onclick = () => {
    if (!state.vocabulary.kinds.some(({ name, missing_form }) => name === "food" && !missing_form)) words.edit({ text: `${food}\n${state.words.text}` });
    if (state.drawing.cells !== trail.cells) maps.add(trail);
    Object.entries(ANT).forEach(([id, value]) => fillIn(id, value));
  };
}
