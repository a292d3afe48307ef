// The stepper shows what an agent thinks, and who is in control.

import assert from "node:assert/strict";

import { scenario, soon } from "./session.js";

const GROUND = [0xfb, 0xfa, 0xf6];
const POCKET = ["pocket.txt", "......................\n....XXXXXXXXX.........\n............X.........\nS...........X........G\n............X.........\n....XXXXXXXXX.........\n......................\n"];

scenario("a navigator's fog, route and rises are drawn, and its dials and formulas change its walk", async (tab, page) => {
  await tab.open(POCKET);
  await tab.saved();
  const map = "workbench/pocket.txt";
  await tab.walksAs("run", "navigator", map);
  await page.selectOption("#program-menu", "hand-route");
  await tab.walksAs("run", "hand-route", map);
  await page.fill("#scrub", "1");
  await page.fill("#scrub", "0");
  await soon(async () => assert.deepEqual(await tab.shade([3, 0]), GROUND));
  assert.notDeepEqual(await tab.shade([16, 0]), GROUND);
  assert.deepEqual(await tab.shade([4, 3], 0), [0x22, 0x26, 0x2b]);
  await page.fill("#scrub", await page.getAttribute("#scrub", "max"));
  await soon(async () => {
    const [red, green] = await tab.shade([10, 2], 0.4);
    assert.ok(red > green + 15);
  });

  await page.fill("#dial-view", "0");
  await page.fill("#dial-lookahead", "2");
  await tab.walksAs("run", "hand-route", map, "--view", "1", "--lookahead", "4");
  await tab.shows("#dials", /View 1.*Lookahead 4/s);
  await tab.press("distance");
  await page.keyboard.type("(* 9 distance)");
  await tab.shows("#formulas", /guess\(\* 9 distance\)/);
  await tab.saved();
  await tab.walksAs("run", "workbench/hand-route-edited.tree", map, "--view", "1", "--lookahead", "4");
}, { tree: null });

scenario("a cell of the heat map opens its walk from the beginning, with the guard's turns marked", async (tab, page) => {
  await tab.open(POCKET);
  const { cells } = await tab.drawing();
  await page.selectOption("#program-menu", "hand-greedy");
  await page.check("#guard");
  await page.waitForSelector("#takeovers");
  await page.fill("#scrub", "20");
  await page.click("#show-heat");
  await page.waitForSelector("#worst button");
  await page.evaluate(() => new MutationObserver(() => (window.firstPlace ??= document.getElementById("clock").textContent)).observe(document.getElementById("clock"), { childList: true }));
  await tab.drag([6, 4]);
  await tab.shows("#moment", /At/);
  const drawing = await tab.drawing();
  assert.deepEqual([drawing.start, drawing.cells, (await tab.state()).view], [[6, 4], cells, "walk"]);
  assert.match(await page.evaluate(() => window.firstPlace), /^action 0 of/);
});

for (const movement of ["four", "octile"]) {
  scenario(`every racer has the figures of compare, with penalties under both ends, under ${movement}`, async (tab, page, session) => {
    await tab.open(["bog.txt", "// under S and G: 7~\nS.4X...\n.X.X.5.\n.X...XG\n"]);
    await tab.saved();
    await page.selectOption("#movement", movement);
    await tab.walksAs("run", "tracker", "workbench/bog.txt", "--movement", movement);
    await page.click("#show-race");
    const names = await page.$$eval("#racers input", (boxes) => boxes.map((box) => box.value));
    const { results: solved } = session.json("compare", "tracker", "--maps", "workbench/bog.txt", "--movement", movement);
    const solvers = solved.map(({ name }) => name).slice(1).filter((name) => names.includes(name));
    const trees = ["navigator", "ranger", "scout", "hand-route"];
    const { results } = session.json("compare", "tracker", ...trees, "--maps", "workbench/bog.txt", "--movement", movement);
    assert.ok(solvers.length > 12);
    for (const racers = [...trees, ...solvers]; racers.length; ) {
      const heat = racers.splice(0, 6);
      await page.$$eval("#racers input", (boxes, heat) => boxes.forEach((box) => box.checked !== heat.includes(box.value) && box.click()), heat);
      const expected = results.filter(({ name }) => [...heat, "tracker"].includes(name));
      const inWords = ({ name, arrived, total_cost, efficiency }) => (arrived ? `${name} ${total_cost.toFixed(2)} ${efficiency.toFixed(3)}` : name);
      await soon(async () => {
        const rows = await page.$$eval("#standings tr", (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
        const shown = rows.map(([name, outcome, cost, , efficiency]) => inWords({ name, arrived: outcome === "arrived", total_cost: Number(cost), efficiency: Number(efficiency) }));
        assert.deepEqual(shown.sort(), expected.map(inWords).sort());
      });
    }
  });
}

scenario("a four-way search says so beside an eight-way optimum", async (tab, page) => {
  await page.selectOption("#movement", "king");
  await soon(async () => assert.equal((await tab.state()).vocabulary.movement, "king"));
  await page.click("#show-search");
  await page.click("#search-start");
  await tab.shows("#search-notes", /path-ga steps four ways only, and is measured against the king optimum/);
});
