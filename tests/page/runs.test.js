// Runs of every task and recipe, and the trees that are picked from them.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { scenario, SMALL, soon } from "./session.js";

const TINY = "--senses tracker --population 40 --set training-cases=24 --set validation-cases=24 --set test-cases=24 --size 12".split(" ");

async function openRun(page, name) {
  await page.click("#show-evolve");
  await page.selectOption("#runs", name);
  await page.waitForSelector("#chosen");
}

scenario("the ant evolves as its command does, and a double click starts it once", async (tab, page, session) => {
  await page.click("#show-evolve");
  await page.click("#ant");
  await page.fill("#generations", "4");
  await page.dblclick("#evolve-start");
  await tab.shows("#evolve-status", /Saved in runs.run-001/);
  const command = await page.textContent("#evolve-command");
  assert.match(command, /--senses ant .*--task collect/);
  const { test } = session.json("evolve", "--config", "runs/run-001/settings.toml");
  await tab.shows("#evolve-status", new RegExp(`eaten ${test.efficiency.toFixed(3)}`));
  await tab.shows("#verdict", new RegExp(`${Math.round(89 * test.efficiency)} of 89 pellets eaten`));
  await tab.isQuiet();
});

scenario("every task evolves, and is played on the map", async (tab, page) => {
  await tab.open(SMALL);
  await page.click("#show-evolve");
  await page.selectOption("#train-on", "drawing");
  await page.fill("#generations", "1");
  const verdicts = { chase: /caught the target/, flee: /turns free/, explore: /cells seen/, collect: /pellets eaten/, rally: /gathered/, mapf: /arrived|goal/ };
  for (const [task, verdict] of Object.entries(verdicts)) {
    await page.selectOption("#task", task);
    await page.click("#evolve-start");
    await tab.shows("#evolve-command", new RegExp(`--task ${task}`));
    await tab.shows("#evolve-status", /Saved in/);
    await tab.shows("#verdict", verdict);
  }
  await tab.isQuiet();
});

scenario("a resumed run shows its champion's test, whatever was picked", async (tab, page, session) => {
  await tab.open(SMALL);
  await page.click("#show-evolve");
  await page.selectOption("#train-on", "drawing");
  await page.fill("#senses", "tracker");
  await page.fill("#generations", "1000000");
  for (const button of ["#evolve-start", "#resume"]) {
    await page.click(button);
    await page.waitForSelector("#evolve-stop:enabled");
    await page.waitForSelector("#front circle");
    await page.click("#evolve-stop");
    await tab.shows("#evolve-status", /Saved in/);
    assert.notEqual(await page.inputValue("#member"), "0");
    await page.selectOption("#member", "0");
    const { test } = JSON.parse(readFileSync(join(session.folder, "runs/run-001/best.json"))).origin;
    await tab.shows("#evolve-status", new RegExp(`champion's test: efficiency ${test.efficiency.toFixed(3)}, arrives on ${test.arrived} of`));
    await tab.shows("#verdict", /This tree's test/);
  }
});

scenario("a run's tree walks by the definitions that it carries", async (tab, page, session) => {
  writeFileSync(join(session.folder, "old.words"), "(sense isShut (wall 1 0))");
  session.text("evolve", "--words", "old.words", ...TINY.with(1, "moveForward,turnLeft,turnRight"), "--generations", "5", "--out", "runs/old");
  assert.match(readFileSync(join(session.folder, "runs/old/best.tree"), "utf8"), /sense isShut/);
  await tab.open(["turn.txt", "S.X\n.GX\n"]);
  await tab.upload(["new.words", "(sense isShut (wall 0 1))"]);
  await tab.saved();
  await openRun(page, "runs/old");
  const { outcome, moves } = session.json("run", "runs/old", "workbench/turn.txt");
  await tab.shows("#verdict", new RegExp(`${outcome} after ${moves} move`));
  await page.click("#adopt");
  await tab.walksAs("run", "runs/old", "workbench/turn.txt");
  await tab.isQuiet();
});

for (const [recipe, members] of [["map-elites", "#styles button"], ["nsga2", "#trade-offs circle"]]) {
  scenario(`the archive of ${recipe} is a gallery, whose programs can be watched and exported`, async (tab, page, session) => {
    session.text("evolve", "--recipe", recipe, ...TINY, "--generations", "6", "--out", "runs/cast");
    const trees = readFileSync(join(session.folder, "runs/cast/archive.trees"), "utf8").trim().split("\n");
    await tab.open(SMALL);
    await openRun(page, "runs/cast");
    assert.equal(await page.locator(members).count(), trees.length);
    await page.locator(members).last().click();
    await page.selectOption("#member-export-as", "tree");
    const exported = await tab.download("#member-export");
    const bare = (text) => text.replace(/;.*|\s/g, "");
    assert.equal(bare(readFileSync(exported, "utf8")), bare(recipe === "nsga2" ? trees.at(-1) : trees[0]));
    const { outcome, moves } = session.json("run", exported, "workbench/small.txt");
    await soon(async () => assert.match(await page.textContent("#verdict"), new RegExp(`${outcome} after ${moves} move`)));
  });
}
