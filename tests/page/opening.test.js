// Opening files replaces nothing, and what is wrong with them can be mended in the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { scenario, SMALL, soon } from "./session.js";

const hasCells = (tab, cells) => soon(async () => assert.equal((await tab.drawing()).cells, cells));

function project(levels) {
  const layer = (intGridCsv) => ({ __identifier: "Cave", __type: "IntGrid", __cWid: 3, __cHei: 2, __gridSize: 8, layerDefUid: 1, intGridCsv });
  const level = ([identifier, cells]) => ({ identifier, pxWid: 24, pxHei: 16, layerInstances: [layer(cells)] });
  const defs = { layers: [{ uid: 1, identifier: "Cave", __type: "IntGrid", gridSize: 8, intGridValues: [{ value: 1, identifier: "wall" }] }] };
  return JSON.stringify({ jsonVersion: "1.5.3", defs, levels: Object.entries(levels).map(level) });
}

scenario("another level of a project or a scenario is a new map", async (tab, page, session) => {
  await tab.upload(["game.ldtk", project({ Hall: [0, 1, 0, 0, 0, 0], Crypt: [0, 0, 0, 0, 1, 0] })]);
  await hasCells(tab, ".X....");
  page.once("dialog", (dialog) => dialog.accept("first"));
  await page.click("#drawing-rename");
  await tab.shows("#drawing-menu", /first/);
  await page.fill("#read-level", "Crypt");
  await page.keyboard.press("Enter");
  await hasCells(tab, "....X.");
  await tab.saved();
  assert.match((await tab.drawing()).name, /Crypt/);
  assert.equal(session.file("first.txt"), "SX.\n..G\n");

  await tab.upload(["both.scen", "version 1\n0 a.txt 3 1 0 0 2 0 2\n0 b.txt 3 1 0 0 2 0 2\n"], ["a.txt", ".4.\n"], ["b.txt", ".7.\n"]);
  await hasCells(tab, ".4.");
  await page.fill("#read-case", "2");
  await page.keyboard.press("Enter");
  await hasCells(tab, ".7.");
  await tab.saved();
  assert.deepEqual([session.file("a.txt"), session.file("b.txt")], ["S4G\n", "S7G\n"]);
});

scenario("the parts of a legend add up", async (tab, page) => {
  await tab.upload(["odd.txt", "S%?\n.!G\n"]);
  await page.fill("#read-legend", "!=5");
  for (const symbol of ["%", "?"]) await page.getByRole("button", { name: new RegExp(`^Try legend: .*[${symbol}]=wall`) }).first().click();
  await hasCells(tab, ".XX.5.");
});

scenario("a download that is opened again is a second map, with its comments", async (tab, page, session) => {
  const text = "// The cellar.\nS...\n...G\n";
  await tab.open(["cellar.txt", text]);
  await tab.saved();
  await tab.upload(["cellar.txt", readFileSync(await tab.download("#save"))]);
  await soon(async () => assert.equal((await tab.drawing()).name, "cellar-2"));
  await tab.drag([1, 0]);
  await tab.saved();
  assert.deepEqual([session.file("cellar.txt"), session.file("cellar-2.txt")], [text, text.replace("S.", "SX")]);
});

scenario("a short row and a missing bracket are mended in the page, and block nothing else", async (tab, page, session) => {
  await tab.upload(["mud.words", '(terrain mud "*" 4']);
  await tab.shows("#words-text-mistake", /never closed/);
  await tab.open(SMALL);
  assert.equal(readFileSync(await tab.download("#save"), "utf8"), SMALL[1]);
  await page.fill("#words-text", '(terrain mud "*" 4)');

  await tab.upload(["short.txt", "S.*\n..\n..G\n"]);
  await soon(async () => assert.equal(await page.inputValue("#mending"), "S.*\n..\n..G\n"));
  await page.fill("#mending", "S.*\n.X.\n..G\n");
  await tab.press("Read again");
  await hasCells(tab, "..*.X....");
  await tab.saved();
  assert.equal(session.file("short.txt"), "S.*\n.X.\n..G\n");
});

scenario("Open has a field for each of the command's reading flags", async (tab, page, session) => {
  const flags = session.text("evolve", "--help").match(/Reading maps:\n(.*?)\n\n/s)[1].match(/(?<=^ +--)[a-z-]+/gm);
  const fields = await page.$$eval("#reading [id^=read-]", (all) => all.map(({ id }) => id.slice("read-".length)));
  assert.deepEqual([flags.length > 7, flags.filter((flag) => !fields.includes(flag))], [true, []]);
});
