// Plays the scenes with each exported agent. See tests/all/exports/scenes.rs.
import assert from "node:assert";
import { readFileSync } from "node:fs";

const lines = readFileSync("scenes.txt", "utf8").trim().split("\n").map((line) => line.split(" "));
const calls = lines.map(([name, ...numbers]) => [name, ...numbers.map(Number)]);
const brains = readFileSync("brains.txt", "utf8").split(" ").map(Number);

for (const [number, className] of process.argv.slice(2).entries()) {
  const { [className]: Agent, WALL } = await import(`./agent${number}.mjs`);
  const [cells, numbers, brain] = [[], [], brains[number]];
  const cellAt = (x, y) => cells[y]?.[x] ?? WALL;
  let [agent, log] = [null, ""];
  const show = (event) => (log += `${event} ${agent.x},${agent.y} ${agent.heading};`);
  for (const [name, x, y, a, b] of calls) {
    if (name === "put") (cells[y] ??= [])[x] = a;
    if (name === "new") [agent, log] = [new Agent(cellAt, x, y, a, b, brain), ""];
    if (name === "step") for (let step = 0; step < x; step++) show(agent.step());
    if (name === "toward") show(agent.moveToward(x, y));
    if (name === "away") show(agent.moveAway(x, y));
    if (name === "gather") show(agent.gatherAt(x, y));
    if (name === "explore") show(agent.explore());
    if (name === "goal") agent.setGoal(x, y);
    if (name === "chase") agent.chase(x, y);
    if (name === "place") agent.moveTo(x, y, 2);
    if (name === "stay") agent.moveTo(agent.x, agent.y, agent.heading);
    if (name === "number") numbers.push(x);
    if (name === "load") log += `${agent.loadState(numbers.splice(0))};`;
    if (name === "forget") agent.forgetTrail();
    if (name === "changed") agent.mapChanged();
    if (name === "reload") {
      const { state } = JSON.parse(JSON.stringify(agent));
      agent = new Agent(cellAt, 0, 0, 0, 0, brain);
      assert(agent.loadState(state) && !agent.loadState(state.slice(1, 9)));
      log += `${state.join(" ")};`;
    }
    if (name === "end") console.log(log);
  }
  for (const wrong of [2 ** 40, 0.5, NaN, Infinity, true, "1", null, undefined]) {
    assert(!agent.loadState(wrong) && !agent.loadState(agent.saveState().with(1, wrong)));
    assert.throws(() => agent.moveToward(wrong, 0));
    const lost = new Agent(() => wrong, 0, 0, 5, 0, brain);
    try {
      lost.moveToward(5, 0);
    } catch (error) {
      assert(error instanceof TypeError);
    }
    assert(lost.x === 0 && lost.y === 0);
  }
}
