// The page loses no work: not to a reload, another tab, a restart, or what it finds stored.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { scenario, SMALL, soon } from "./session.js";

const TREE = "; Keeps a wall on its left.\n(isBlockedAhead1 moveForward turnLeft) ; and so on\n";

scenario("an edit of a shipped tree is kept as a copy, and comments are kept", async (tab, page, session) => {
  await page.click("#edit");
  await page.fill("#text", TREE);
  await page.selectOption("#program-menu", "hand-bug");
  await soon(async () => assert.equal((await tab.state()).program.name, "hand-bug"));
  await page.press("#text", " ");
  await page.selectOption("#program-menu", "tracker");
  await tab.saved();
  await tab.reload();
  assert.deepEqual([session.files(), session.file("tracker-edited.tree")], [["hand-bug-edited.tree", "tracker-edited.tree"], TREE]);

  await tab.upload(["hug.tree", TREE]);
  await soon(async () => assert.deepEqual((await tab.state()).program, { name: "hug", text: TREE, stored: null }));
  await page.selectOption("#export-as", "tree");
  assert.equal(readFileSync(await tab.download("#export"), "utf8"), TREE);
});

scenario("a map is named, deleted and brought back, and nothing replaces it", async (tab, page, session) => {
  await tab.open(SMALL);
  await tab.drag([6, 2], [5, 1]);
  const drawing = await tab.drawing();
  assert.equal(drawing.cells[12], "5");
  await page.press("#family", "ArrowDown");
  await tab.saved();
  await tab.reload();
  assert.deepEqual(await tab.drawing(), drawing);
  await page.click("#undo");
  assert.deepEqual((await tab.drawing()).goal, [6, 2]);
  await page.click("#redo");

  page.once("dialog", (dialog) => dialog.accept("../my keep"));
  await page.click("#drawing-rename");
  await soon(() => assert.deepEqual(session.files(), ["my keep.txt"]));
  await page.click("#undo");
  await soon(() => assert.deepEqual(session.files(), ["small.txt"]));
  await page.click("#redo");
  await soon(() => assert.deepEqual(session.files(), ["my keep.txt"]));
  await tab.generate("maze", "9");
  await page.click("#undo");
  await page.click("#drawing-delete");
  await soon(async () => assert.equal((await tab.drawing()).width, 40));
  assert.deepEqual([session.files(), session.file("my keep.txt.bak").includes("G")], [[], true]);
  await page.click("#undo");
  await soon(() => assert.deepEqual(session.files(), ["my keep.txt"]));
  assert.deepEqual(await tab.drawing(), { ...drawing, name: "my keep" });
});

scenario("two tabs keep each other's work", async (first, _, session) => {
  const second = await session.tab();
  await second.drag([5, 5], [9, 5]);
  await second.page.click("#edit");
  await second.page.fill("#text", TREE);
  const { drawing } = await second.state();
  await second.page.close({ runBeforeUnload: true });
  await soon(() => assert.ok(second.page.isClosed()));
  const next = await session.tab();
  assert.deepEqual([(await next.drawing()).cells, (await next.state()).program.text], [drawing.cells, TREE]);

  await first.open(["both.txt", "S...\n...G\n"]);
  await first.saved();
  const third = await session.tab();
  await third.drag([1, 0]);
  await third.saved();
  await first.drag([2, 1]);
  await first.shows("#messages", /both was changed in another tab.*yours is now both-2/);
  assert.deepEqual([session.file("both.txt"), session.file("both-2.txt")], ["SX..\n...G\n", "S...\n..XG\n"]);

  writeFileSync(join(session.folder, "workbench/both.txt"), "// mine\r\ns##.\r\n...g\r\n");
  await third.page.evaluate(() => dispatchEvent(new Event("focus")));
  await soon(async () => assert.equal((await third.drawing()).cells, ".XX....."));
  // Undo must not take back what another program wrote.
  assert.ok(await third.page.isDisabled("#undo"));
  await third.drag([0, 1]);
  await third.saved();
  assert.equal(session.file("both.txt"), "// mine\nSXX.\nX..G\n");
});

scenario("work outlives a restart of the server, on its port or another", async (tab, page, session) => {
  await tab.open(["mine.txt", "S...\n...G\n"]);
  await tab.saved();
  await session.kill();
  await tab.drag([1, 0]);
  await tab.shows("#saved", /Not saved/);
  await tab.shows("#messages", /does not answer/);
  await session.serve();
  await tab.saved();
  await tab.isQuiet();
  await tab.walksAs("run", "tracker", "workbench/mine.txt");

  await session.kill();
  await tab.drag([2, 1]);
  await tab.shows("#saved", /Not saved/);
  await page.close();
  await session.serve();
  await session.tab();
  assert.equal(session.file("mine.txt"), "SX..\n..XG\n");

  await session.kill();
  await session.serve(0);
  assert.equal((await (await session.tab()).drawing()).cells, ".X....X.");
});

scenario("a labyrinth can be taken after a restart, and then gives way to the map", async (tab, page, session) => {
  await page.click("#show-search");
  await page.selectOption("#searcher", "labyrinth");
  await page.click("#search-start");
  await page.click("#leave");
  await page.waitForSelector("#labyrinth", { state: "hidden" });
  await page.click("#search-start");
  await page.waitForSelector("#labyrinth");
  await session.kill();
  await session.serve();
  await tab.shows("#messages", /ended when the workbench was restarted/);
  await page.click("#keep");
  await tab.saved();
  await tab.reload();
  assert.equal((await tab.drawing()).width, 61);
});

scenario("what the first release left in the browser is carried over", async (tab, page, session) => {
  const drawing = { name: "caves", width: 3, cells: ".X7.~.", start: [0, 0], goal: [2, 0] };
  const left = { drawing, program: { name: "edited", text: TREE, stored: null }, guard: true, view: "race", theme: "dark" };
  await page.evaluate((left) => localStorage.setItem("hampton-workbench-1", JSON.stringify(left)), left);
  for (let reloads = 0; reloads < 2; reloads++) {
    await tab.reload();
    const { drawing, program, guard, view, theme } = await tab.state();
    assert.deepEqual({ drawing, program, guard, view, theme }, left);
    assert.deepEqual(session.files(), ["caves.txt", "edited.tree"]);
  }
});

scenario("nothing that is stored can stop the page", async (tab, page, session) => {
  const keys = ["drawing", "program", "words", "view", "theme", "guard", "movement", "racers", "families", "monsters", "run", "crowd", "unsaved.x", "undo", "search"];
  const wrong = { name: "x", width: 2, cells: "...", start: [0, 0], goal: [9, 9] };
  const values = [null, 7, "generated {", "constructor", [null, { kind: "drawing", value: wrong }], { drawing: null, program: 3, view: "none" }];
  for (const text of ["{", ...values.map((value) => JSON.stringify(value))]) {
    await page.evaluate(([keys, text]) => {
      for (const key of [...keys.map((key) => `hampton-workbench-2.${key}`), "hampton-workbench-1"]) [localStorage, sessionStorage].forEach((storage) => storage.setItem(key, text));
    }, [keys, text]);
    await tab.reload();
    await tab.shows("#walk-figures", /arrived/);
  }
  mkdirSync(join(session.folder, "workbench"));
  for (const name of ["bad.txt", "bad.json"]) writeFileSync(join(session.folder, "workbench", name), "{S..\n.\n");
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  await tab.reload();
  await tab.shows("#messages", /workbench.bad\./);
  await tab.shows("#walk-figures", /arrived/);
  assert.equal(session.file("bad.txt"), "{S..\n.\n");
});

scenario("each theme paints its own map after a reload, and controls keep their values", async (tab, page) => {
  await tab.generate("", "9");
  await page.click("#show-race");
  await page.uncheck("#racers [value=bug]");
  await page.click("#show-words");
  for (const ground of [[0x19, 0x1d, 0x24], [0xfb, 0xfa, 0xf6]]) {
    await page.click("#theme");
    await tab.reload();
    assert.deepEqual(await tab.shade([6, 2]), ground);
  }
  assert.deepEqual([await page.inputValue("#size"), await page.inputValue("#family"), await page.isChecked("#racers [value=bug]")], ["9", "", false]);
});

scenario("each tab reloads to its own map", async (first, _, session) => {
  const generated = await first.drawing();
  const second = await session.tab();
  await second.open(SMALL);
  await second.saved();
  await first.reload();
  assert.deepEqual(await first.drawing(), generated);
  await first.open(["mine.txt", "S.G\n"]);
  await first.saved();
  await second.reload();
  assert.equal((await second.drawing()).name, "small");
});

for (const [editor, opener, file] of [["#text", "#edit", "tracker-edited.tree"], ["#words-text", "#show-words", "my.words"]]) {
  scenario(`a reload in the middle of a save keeps ${file} whole`, async (tab, page, session) => {
    await page.click(opener);
    for (const text of ["; new\n", "; edited\n"]) {
      // The server writes the file, and the page never hears of it.
      let isWritten = false;
      await page.route("**/api/keep", async (route) => (isWritten = Boolean(await route.fetch())), { times: 1 });
      await page.fill(editor, text);
      await soon(() => assert.ok(isWritten));
      await page.fill(editor, `${text}; and more\n`);
      await tab.reload();
      assert.deepEqual([session.files(), session.file(file), await page.inputValue(editor)], [[file], `${text}; and more\n`, `${text}; and more\n`]);
      assert.doesNotMatch(await page.textContent("#messages"), /another tab/);
    }
  });
}

scenario("Delete twice deletes one map", async (tab, page, session) => {
  for (const name of ["a", "b", "c"]) await tab.open([`${name}.txt`, "S.G\n"]);
  await tab.saved();
  await page.dblclick("#drawing-delete");
  await soon(async () => assert.notEqual((await tab.drawing()).name, "c"));
  await page.$eval("#drawing-delete", (button) => button.click());
  await tab.reload();
  assert.deepEqual(session.files(), ["a.txt", "b.txt"]);
});

scenario("a refused start and another tab's stroke leave a labyrinth and its command", async (tab, page, session) => {
  await tab.open(SMALL);
  await tab.saved();
  await page.click("#show-search");
  await page.selectOption("#searcher", "labyrinth");
  await page.click("#search-start");
  await page.waitForSelector("#labyrinth");
  await page.click("#search-stop");
  await page.waitForSelector("#search-stop:disabled");
  const command = await page.textContent("#search-command");
  await page.fill("#search-seed", "2x");
  await page.click("#search-start");
  await tab.shows("#messages", /the seed must be/);

  const other = await session.tab();
  await other.drag([1, 0]);
  await other.saved();
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await soon(async () => assert.equal((await tab.drawing()).cells[1], "X"));
  assert.deepEqual([await page.isVisible("#labyrinth"), await page.textContent("#search-command")], [true, command]);
});

scenario("a renamed tree stays in the race", async (tab, page) => {
  await tab.upload(["hug.tree", TREE]);
  await tab.saved();
  await page.click("#show-race");
  await page.check("#racers [value='hug.tree']");
  await page.click("#show-walk");
  page.once("dialog", (dialog) => dialog.accept("cling"));
  await page.click("#program-rename");
  await tab.shows("#program-menu", /cling/);
  await page.selectOption("#program-menu", "scout");
  await tab.reload();
  await page.click("#show-race");
  await tab.shows("#standings", /cling/);
});
