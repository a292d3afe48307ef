// The games of the Play view.

import assert from "node:assert/strict";

import { scenario, soon } from "./session.js";

/** The scenes that the page gets, as they come. */
function scenesOf(page) {
  const scenes = [];
  page.on("response", async (response) => /api\/(play|turn)$/.test(response.url()) && scenes.push(await response.json().catch(() => scenes.at(-1))));
  return scenes;
}

async function choose(tab, game, units) {
  await tab.page.click("#show-hunt");
  await tab.page.selectOption("#game", game);
  await tab.page.fill("#crowd", `${units}`);
}

scenario("a crowd hunts a target that the keys steer, and the game says when it is over", async (tab, page) => {
  await tab.generate("", "30x9");
  await page.click("#show-hunt");
  await page.check("#monsters [value=scout]");
  await page.selectOption("#monster-speed", "1");
  await page.fill("#crowd", "4");
  await tab.shows("#hunters", /^tracker20scout20$/);
  const [turn] = await Promise.all([page.waitForResponse("**/api/turn"), page.keyboard.press("ArrowUp")]);
  assert.deepEqual([(await turn.json()).user, await page.inputValue("#crowd")], [[29, 7], "4"]);
  await tab.shows("#hunters", /^tracker02scout02$/);
  await tab.shows("#messages", /Every monster has caught you/);
  assert.equal((await tab.drawing()).cells, ".".repeat(270));
});

scenario("a tap behind a wall finds the way, a pinch starts nothing, and a crowd that shrinks says so", async (tab, page) => {
  const scenes = scenesOf(page);
  await tab.open(["bend.txt", `GX.${"X".repeat(17)}\n...${"X".repeat(17)}\n.${"X".repeat(19)}\n${".".repeat(19)}S\n`]);
  await choose(tab, "flee", 50);
  await tab.shows("#game-notes", /room for \d+ of the 50 units/);
  const middle = await tab.pixel([10, 1]);
  const apart = (pixels) => [-pixels, pixels].map((across) => ({ x: middle.x + across, y: middle.y }));
  await tab.touch(apart(40), apart(30));
  assert.equal(await page.textContent("#hunt-pause"), "Go");
  await page.tap("#fit");
  await tab.touch([await tab.pixel([2, 0])]);
  await soon(() => assert.deepEqual(scenes.at(-1).user, [2, 0]));
}, { hasTouch: true });

scenario("a monster that flees is cornered and caught", async (tab) => {
  await tab.open(["lane.txt", `G${".".repeat(14)}S\n`]);
  await choose(tab, "flee", 1);
  await tab.shows("#hunters", /^runner10$/);
  await tab.drag([15, 0]);
  await tab.shows("#messages", /You have caught them all/);
});

scenario("a guard sees whoever walks up to it", async (tab, page) => {
  await tab.open(["lane.txt", `S${".".repeat(14)}G\n`]);
  await choose(tab, "explore", 1);
  await tab.shows("#hunters", /^explorer1$/);
  await tab.drag([15, 0]);
  await tab.shows("#messages", /A guard has seen you/);
  await tab.press("Play again");
  await tab.isQuiet();
  assert.equal(await page.textContent("#hunt-pause"), "Go");
});

scenario("a squad gathers where it is sent", async (tab, page) => {
  const scenes = scenesOf(page);
  await tab.generate("", "20x9");
  await choose(tab, "rally", 5);
  await tab.shows("#hunters", /^tracker50$/);
  await page.selectOption("#program-menu", "navigator");
  await tab.shows("#hunters", /^navigator50$/);
  await tab.drag([10, 4]);
  await tab.shows("#hunters", /^navigator55$/);
  assert.ok(scenes.at(-1).units.every(({ position: [x, y] }) => Math.hypot(x - 10, y - 4) < 4));
});
