// The workbench's page, used as a person would. tests/all/workbench.rs runs this.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { open } from "./session.js";

const scenario = (name, play) =>
  test(name, async () => {
    const session = await open();
    try {
      await play(session, session.page);
      assert.deepEqual(session.faults, []);
    } finally {
      await session.close();
    }
  });

/** Tries a check until the page has caught up. */
async function soon(check) {
  for (let tries = 600; ; tries--) {
    try {
      return await check();
    } catch (error) {
      if (tries === 0) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
}

async function assertWalkEquals(session, ...command) {
  const { outcome, moves, turns, cost, optimum } = session.json(...command);
  await soon(async () => {
    const shown = await session.figures("walk-figures");
    assert.deepEqual([shown.outcome, shown.moves, shown.turns, shown.cost, shown.optimum], [outcome, moves, turns, cost, optimum].map(String));
  });
}

scenario("it opens with a champion walking", async (session, page) => {
  await soon(async () => assert.ok(Number(await page.inputValue("#scrub")) > 3));
  session.text("map", "generate", "terrain", "--seed", "1", "-o", "first.txt");
  await assertWalkEquals(session, "run", "tracker", "first.txt");
});

scenario("a drawn map is walked, saved, undone and kept over a reload", async (session, page) => {
  await page.fill("#size", "8x4");
  await page.selectOption("#family", "");
  await soon(async () => assert.equal((await session.drawing()).width, 8));
  await session.drag([3, 0], [3, 2]);
  await page.click("#brush-water");
  await session.drag([5, 3], [5, 3]);
  await session.drag([7, 3], [7, 1]);
  await page.focus("#board");
  for (const key of ["3", "ArrowRight", " ", "ArrowDown", "s"]) await page.keyboard.press(key);
  const saved = await session.download("#save");
  assert.equal(readFileSync(saved, "utf8"), ".6.X....\n.S.X...G\n...X....\n.....~..\n");
  await assertWalkEquals(session, "run", "tracker", saved);

  await page.keyboard.press("Control+z");
  await page.click("#undo");
  await page.click("#redo");
  const drawing = await session.drawing();
  assert.deepEqual([drawing.start, drawing.cells[1]], [[0, 0], "6"]);
  await page.reload();
  assert.deepEqual(await session.drawing(), drawing);
});

scenario("a tree is edited and stepped, with its branch lit and its mistakes in place", async (session, page) => {
  await session.upload(["corner.txt", "S.X\nXGX\n"]);
  await page.click("#edit");
  await page.fill("#text", "(isBlockedAhead1\n  moveForward turnRigth)");
  await soon(async () => assert.match(await page.textContent("#mistake"), /line 2, column 15.*`turnRight`/s));
  await page.click("#mistake");
  await page.keyboard.type("turnRight");
  await soon(async () => assert.match(await page.textContent("#clock"), /of 3$/));
  await page.click("#edit");
  await page.fill("#scrub", "3");
  await page.fill("#scrub", "0");
  await page.click("#forward");
  await soon(async () => assert.deepEqual(await page.locator("#tree .lit").allTextContents(), ["isBlockedAhead1", "yesturnRight"]));
  assert.match(await page.textContent("#moment"), /At 1,0 facing east, cost so far 1: turnRight/);
});

scenario("a bad upload shows the command's message and keeps the drawing", async (session, page) => {
  const [name, text, before] = ["<img src=x>.txt", "S..\n.?.\n..G\n", await session.drawing()];
  writeFileSync(join(session.folder, name), text);
  await session.upload([name, text]);
  await page.waitForSelector("#reading:not([hidden])");
  const shown = await page.textContent("#message-text");
  // Only the command spells its suggestion as a flag.
  const problem = (message) => message.split("\n  try:")[0];
  assert.throws(() => session.text("map", "show", name), (error) => problem(error.stderr) === `error: ${problem(shown)}`);
  assert.deepEqual([await session.drawing(), await page.locator("img").count()], [before, 0]);

  await page.fill("#legend", "?=wall");
  await page.keyboard.press("Enter");
  await assertWalkEquals(session, "run", "tracker", name, "--legend", "?=wall");
});

scenario("exports and animations download as the command writes them", async (session, page) => {
  await page.check("#guard");
  for (const format of ["csharp", "python", "json", "svg"]) {
    await page.selectOption("#export-as", format);
    const guard = ["csharp", "python"].includes(format) ? ["--guard"] : [];
    assert.equal(readFileSync(await session.download("#export"), "utf8"), session.text("export", "tracker", "--to", format, ...guard));
  }
  assert.equal(readFileSync(await session.download("#walk-gif"), "latin1").slice(0, 6), "GIF89a");
});

scenario("a race and a heat map have the command's figures", async (session, page) => {
  const map = await session.download("#save");
  await page.click("#show-race");
  await page.check("#racers [value=hand-bug]");
  const { results } = session.json("compare", "tracker", "hand-bug", "--maps", map, "--against", "astar,least-visited,bug");
  await soon(async () => {
    const rows = await page.$$eval("#standings tr", (rows) => rows.map((row) => `${row.cells[0].textContent} ${row.cells[2].textContent}`));
    assert.deepEqual(rows.sort(), results.map((result) => `${result.name} ${result.total_cost}`).sort());
  });

  await page.selectOption("#program", { label: "hand-greedy" });
  await page.click("#show-heat");
  await soon(async () => assert.ok((await session.figures("heat-figures")).fail > 0));
  await page.click("#worst button");
  await assertWalkEquals(session, "run", "hand-greedy", map, "--start", `${(await session.drawing()).start}`);
  assert.notEqual((await session.figures("walk-figures")).outcome, "arrived");
});

scenario("an evolution outlives a reload, and its command repeats it", async (session, page) => {
  await session.upload(["small.txt", "S..X...\n.X.X.5.\n.X...XG\n"]);
  await page.click("#show-evolve");
  await page.selectOption("#train-on", "drawing");
  await page.fill("#generations", "1000000");
  await page.click("#evolve-start");
  await page.waitForSelector("#front circle");
  await page.reload();
  await page.waitForSelector("#front circle");
  await page.click("#evolve-stop");
  await soon(async () => assert.match(await page.textContent("#evolve-status"), /Saved in runs.run-001/));

  const again = session.json(...(await page.textContent("#evolve-command")).split(" ").slice(1));
  assert.ok((await page.textContent("#evolve-status")).includes(`efficiency ${again.test.efficiency.toFixed(3)}, arrives on ${again.test.arrived}`));
  await page.reload();
  await page.selectOption("#runs", "runs/run-002");
  await soon(async () => assert.match(await page.textContent("#evolve-status"), /run-002/));
  await page.click("#adopt");
  await assertWalkEquals(session, "run", "runs/run-001", await session.download("#save"));
});

scenario("each search plays to the command's result", async (session, page) => {
  await session.upload(["small.txt", "S..X...\n.X.X.5.\n.X...XG\n"]);
  const map = await session.download("#save");
  await page.click("#show-search");
  for (const solver of ["path-ga", "fake-walls", "swarm"]) {
    await page.selectOption("#searcher", solver);
    await page.click("#search-start");
    await soon(async () => assert.match(await page.textContent("#search-command"), new RegExp(solver)));
    const { cost } = session.json("solve", solver, map);
    await soon(async () => {
      const { outcome, cost: shown } = await session.figures("search-figures");
      assert.deepEqual([outcome, shown], ["arrived", `${cost}`]);
    });
  }
  await page.selectOption("#searcher", "labyrinth");
  await page.click("#search-start");
  await page.click("#keep");
  await soon(async () => assert.equal((await session.drawing()).width, 61));
});
