// Each view, used as a person would, gives the command's figures.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { scenario, SMALL, soon } from "./session.js";

for (const browser of ["chromium", "firefox"]) {
  scenario(`a map is drawn, a tree is evolved on it, and both outlive a reload, in ${browser}`, async (tab, page, session) => {
    await soon(async () => assert.ok(Number(await page.inputValue("#scrub")) > 3));
    session.text("map", "generate", "terrain", "--seed", "1", "-o", "first.txt");
    await tab.walksAs("run", "tracker", "first.txt");

    await tab.generate("", "8x4");
    await tab.drag([3, 0], [3, 2]);
    await tab.press("water");
    await tab.drag([5, 3]);
    await tab.drag([7, 3], [7, 1]);
    for (const key of ["3", "ArrowRight", " ", "ArrowDown", "s"]) await page.keyboard.press(key);
    await tab.saved();
    const [name] = session.files();
    assert.equal(session.file(name), ".6.X....\n.S.X...G\n...X....\n.....~..\n");
    await tab.walksAs("run", "tracker", `workbench/${name}`);

    await page.click("#show-evolve");
    await page.selectOption("#train-on", "drawing");
    await page.fill("#generations", "1000000");
    await page.click("#evolve-start");
    await page.waitForSelector("#front circle");
    await tab.reload();
    for (const chart of ["front", "sizes", "diversity"]) await page.waitForSelector(`#${chart} svg`);
    await page.click("#evolve-stop");
    await tab.shows("#evolve-status", /Saved in runs.run-001/);
    const { test, test_covers } = session.repeat(await page.textContent("#evolve-command"));
    assert.ok((await page.textContent("#evolve-status")).includes(`${test.efficiency.toFixed(3)}, arrives on ${test.arrived} of ${test.cases}. These are ${test_covers}`));

    await page.click("#adopt");
    await tab.saved();
    await tab.reload();
    await tab.walksAs("run", "runs/run-001", `workbench/${name}`);
    await page.selectOption("#export-as", "python");
    assert.match(readFileSync(await tab.download("#export"), "utf8"), /Evolved by: hampton evolve drawings/);
    for (const [view, filled] of [["race", "#standings tr"], ["heat", "#heat-figures dd"], ["hunt", "#hunters tr"]]) {
      await page.click(`#show-${view}`);
      await page.waitForSelector(filled);
    }
    await tab.isQuiet();
  }, { browser });
}

scenario("a tree is edited and stepped, with its branch lit and its mistakes in view", async (tab, page) => {
  await tab.open(["corner.txt", "S.X\nXGX\n"]);
  await page.click("#edit");
  await page.fill("#text", `${"; a remark\n".repeat(200)}(isBlockedAhead1\n  moveForward turnRigth)${"\n".repeat(200)}`);
  await tab.shows("#text-mistake", /line 202, column 15.*`turnRight`/s);
  await page.click("#text-mistake");
  const lines = await page.$eval("#text", (area) => [area.scrollTop, area.scrollTop + area.clientHeight].map((pixels) => pixels / parseFloat(getComputedStyle(area).lineHeight)));
  assert.ok(lines[0] < 201 && lines[1] > 202, `${lines}`);
  await page.keyboard.type("turnRight");
  await tab.shows("#clock", /of 3$/);
  await page.click("#edit");
  await page.fill("#scrub", "3");
  await page.fill("#scrub", "0");
  await page.click("#forward");
  await soon(async () => assert.deepEqual(await page.locator("#tree .lit").allTextContents(), ["isBlockedAhead1", "yesturnRight"]));
  await tab.shows("#moment", /At 1,0 facing east, cost so far 1: turnRight/);
});

scenario("the lit action stays in sight while a large tree plays", async (tab, page) => {
  await page.selectOption("#program-menu", "hampton");
  await page.waitForSelector("#tree > div:nth-child(40)");
  const places = new Set();
  await soon(async () => {
    const [top, scrolled, height] = await page.$eval("#tree", (tree) => [tree.querySelector(".lit.action").getBoundingClientRect().top - tree.getBoundingClientRect().top, tree.scrollTop, tree.clientHeight]);
    places.add(top >= 0 && top < height ? scrolled : "out of sight");
    assert.ok(places.size > 1);
  });
  assert.ok(!places.has("out of sight"));
});

scenario("a file that is misread gets the fields that mend it", async (tab, page, session) => {
  const [name, text, before] = ["<img src=x>.txt", "S..\n.?.\n..G\n", await tab.drawing()];
  writeFileSync(join(session.folder, name), text);
  await tab.upload([name, text]);
  await page.waitForSelector("#messages #reading");
  const shown = await page.textContent("#messages pre");
  assert.throws(() => session.text("map", "show", name), (error) => error.stderr.startsWith(`error: ${shown}\n  try:`));
  assert.deepEqual([await tab.drawing(), await page.locator("img").count()], [before, 0]);
  await page.fill("#read-legend", "?=wal");
  await page.keyboard.press("Enter");
  await tab.shows("#messages pre", /`wal`/);
  await page.fill("#read-legend", "?=wall");
  await page.keyboard.press("Enter");
  await tab.walksAs("run", "tracker", name, "--legend", "?=wall");
  await tab.isQuiet();

  await tab.open(["fence.csv", "1,1,1,1,1\n1,S,1,G,1\n1,0,5,0,1\n1,1,1,1,1\n"]);
  await tab.press("Try legend: 1=wall");
  await soon(async () => assert.equal((await tab.drawing()).cells, "XXXXXX.X.XX.5.XXXXXX"));

  await tab.open(["only-start.txt", "...\n..S\n"]);
  await tab.shows("#messages", /names no goal, so that is 0,0/);

  const layer = (name, tiles) => `<layer name="${name}" width="4" height="2"><data encoding="csv">${tiles},0,0,0,0</data></layer>`;
  await tab.upload(["two.tmx", `<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" name="t" tilecount="1"/>${layer("Rocks", "0,1,0,0")}${layer("Trees", "0,0,1,0")}</map>`]);
  await tab.shows("#messages", /two.tmx/);
  await page.fill("#read-walls", "Rocks, Trees");
  await page.keyboard.press("Enter");
  await soon(async () => assert.equal((await tab.drawing()).cells, ".XX....."));

  await tab.upload(["path.tmx", `<map width="4" height="2">${layer("Grass", "1,1,1,0")}</map>`]);
  await tab.press("Try ground: Grass (walls: 5, regions: 1)");
  await soon(async () => assert.equal((await tab.drawing()).cells, "...XXXXX"));

  await tab.upload(["maze.csv", "S,1,0\n0,0,F\n"]);
  await tab.press("Try legend: 1=wall");
  await page.getByRole("button", { name: /^Try legend: .*F=goal/ }).click();
  await soon(async () => assert.equal((await tab.drawing()).cells, ".X...."));

  await tab.open(["mud.txt", "S*G\n"], ["other.txt", "SG\n"], ["mud.words", '(terrain mud "*" 4)']);
  await tab.shows("#messages", /other.txt was not used/);

  await tab.upload(["cases.scen", "version 1\n0 small.txt 7 3 0 0 2 0 2\n0 small.txt 7 3 0 2 6 0 9\n"], SMALL);
  await tab.shows("#messages", /it has 2 cases/);
  await page.fill("#read-case", "2");
  await page.keyboard.press("Enter");
  await soon(async () => assert.deepEqual((await tab.drawing()).goal, [6, 0]));
});

scenario("downloads are the command's, and warn first of what they lose", async (tab, page, session) => {
  let downloads = 0;
  page.on("download", () => downloads++);
  await page.selectOption("#save-as", "movingai");
  await page.click("#save");
  await tab.shows("#messages", /cannot hold the penalties/);
  assert.equal(downloads, 0);
  assert.match(readFileSync(await tab.download("text=Download anyway"), "utf8"), /^type octile/);

  await page.selectOption("#export-as", "json");
  assert.equal(readFileSync(await tab.download("#export"), "utf8"), session.text("export", "tracker", "--to", "json"));
  await page.selectOption("#export-as", "csharp");
  assert.equal(readFileSync(await tab.download("#export"), "utf8"), session.text("export", "tracker", "--to", "csharp"));
  await page.uncheck("#export-guard");
  assert.equal(readFileSync(await tab.download("#export"), "utf8"), session.text("export", "tracker", "--to", "csharp", "--no-guard"));
  assert.equal(readFileSync(await tab.download("#walk-gif"), "latin1").slice(0, 6), "GIF89a");
});

for (const movement of ["four", "octile"]) {
  scenario(`a race and a heat map have the command's figures, under ${movement}`, async (tab, page, session) => {
    const [map, flags] = [await tab.download("#save"), ["--movement", movement]];
    await page.selectOption("#movement", movement);
    await page.click("#show-race");
    const rival = movement === "four" ? "hand-bug" : "tracker-octile";
    await page.check(`#racers [value=${rival}]`);
    const { results } = session.json("compare", "tracker", rival, "--maps", map, "--against", "astar,least-visited,bug", ...flags);
    await soon(async () => {
      const rows = await page.$$eval("#standings tr", (rows) => rows.map((row) => `${row.cells[0].textContent} ${Number(row.cells[2].textContent).toFixed(2)}`));
      assert.deepEqual(rows.sort(), results.map((result) => `${result.name} ${result.total_cost.toFixed(2)}`).sort());
    });

    await page.selectOption("#program-menu", "hand-greedy");
    await page.click("#show-heat");
    await soon(async () => assert.ok((await tab.figures("heat-figures")).fail > 0));
    const worst = (await page.locator("#worst button").allTextContents()).map((label) => label.match(/\d+/g).map(Number));
    assert.ok(worst.length > 3 && worst.every((a, index) => worst.slice(0, index).every((b) => Math.hypot(a[0] - b[0], a[1] - b[1]) > 4)));
    await page.click("#worst button");
    await tab.walksAs("run", "hand-greedy", map, "--start", `${(await tab.drawing()).start}`, ...flags);
    assert.notEqual((await tab.figures("walk-figures")).outcome, "arrived");
  });
}

scenario("a user's terrain is a brush, and a user's sense shows its cells", async (tab, page, session) => {
  await tab.generate("", "6x3");
  await page.click("#show-words");
  await page.fill("#words-text", '(terrain fire "🔥" 30)\n(sense isHot (or (fire 1 0) (wall ');
  await tab.shows("#words-text-mistake", /never closed/);
  await page.click("#cells [title='2 -1']");
  await page.keyboard.type(")))");
  await tab.shows("#tests", /^fire at 1 0wall at 2 -1$/);
  assert.equal(await page.locator("#cells .asked").count(), 2);
  await tab.press("fire");
  await tab.drag([2, 0], [2, 1]);
  await page.click("#show-walk");
  await page.click("#edit");
  await page.fill("#text", "; It shuns fire.\n(isHot (isGoalAhead turnRight moveForward) (isBlockedAhead1 moveForward turnRight))");
  await tab.saved();
  const [map] = session.files().filter((file) => file.endsWith(".txt"));
  assert.equal(session.file(map), "S.🔥...\n..🔥...\n.....G\n");
  await tab.walksAs("run", "workbench/tracker-edited.tree", `workbench/${map}`, "--words", "workbench/my.words");
  await page.selectOption("#export-as", "tree");
  const exported = await tab.download("#export");
  assert.match(readFileSync(exported, "utf8"), /; It shuns fire/);
  await tab.walksAs("run", exported, `workbench/${map}`);

  // The map opens even while the words have a mistake.
  const drawing = await tab.drawing();
  await page.click("#show-words");
  await page.fill("#words-text", "(terrain");
  await page.click("#show-walk");
  await tab.saved();
  await tab.reload();
  assert.deepEqual(await tab.drawing(), drawing);
  await tab.press("Go to the mistake");
  assert.equal(await page.evaluate(() => document.activeElement.id), "words-text");
});

scenario("each search plays to the result of the command that it shows, even when it is stopped", async (tab, page, session) => {
  await page.click("#show-search");
  for (const [solver, isStopped] of [["path-ga", true], ["fake-walls", true], ["swarm", true], ["labyrinth", true], ["path-ga", false]]) {
    if (!isStopped) await tab.open(SMALL);
    await page.selectOption("#searcher", solver);
    await page.click("#search-start");
    await tab.shows("#search-command", new RegExp(solver));
    await page.waitForSelector("#search-curve svg");
    // On a quick machine it may have ended already, and the button is then disabled.
    if (isStopped) await page.$eval("#search-stop", (button) => button.click());
    await tab.shows("#search-figures", /outcome|score(?=\d)/);
    await page.waitForSelector("#search-stop:disabled");
    const [again, shown] = [session.repeat(await page.textContent("#search-command")), await tab.figures("search-figures")];
    const figure = solver === "labyrinth" ? "score" : "cost";
    assert.equal(shown[figure], `${again[figure]}`);
  }
});
