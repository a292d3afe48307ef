// The pointer, fingers and keys, on a tablet's screen.

import assert from "node:assert/strict";

import { scenario, soon } from "./session.js";

const walls = async (tab) => (await tab.drawing()).cells.replaceAll(".", "").length;

for (const [width, height] of [[1024, 768], [1080, 810], [820, 1180]]) {
  scenario(`at ${width}×${height} a stroke keeps the zoom, a finger paints, and a pinch only zooms`, async (tab, page) => {
    await tab.generate("", "200");
    for (let times = 0; times < 7; times++) await page.click("#zoom-in");
    const zoomed = await tab.pixel([100, 100]);
    await tab.drag([95, 100], [104, 100]);
    assert.deepEqual([await walls(tab), await tab.pixel([100, 100])], [10, zoomed]);

    await tab.touch([await tab.pixel([95, 103])], [await tab.pixel([99, 103])]);
    await tab.touch([await tab.pixel([95, 105])]);
    await soon(async () => assert.equal(await walls(tab), 16));

    const apart = (pixels) => [-pixels, pixels].map((across) => ({ x: zoomed.x + across, y: zoomed.y }));
    await tab.touch(apart(50), apart(75), apart(100));
    await soon(async () => assert.ok(Math.abs((await tab.pixel([0, 0])).scale / zoomed.scale - 2) < 0.05));
    assert.equal(await walls(tab), 16);

    for (const view of ["words", "evolve", "race", "search", "walk", "hunt"]) {
      await page.tap(`#show-${view}`);
      const overflow = await page.$$eval("html, main, aside", (parts) => parts.map((part) => part.scrollWidth - part.clientWidth));
      assert.deepEqual(overflow, [0, 0, 0], view);
    }
    await page.waitForSelector("#hunters tr");
    await page.tap("#fit");
    const [turn] = await Promise.all([page.waitForResponse("**/api/turn"), tab.pixel([150, 199]).then((pixel) => tab.touch([pixel]))]);
    assert.deepEqual([(await turn.json()).user, await walls(tab)], [[198, 199], 16]);
  }, { viewport: { width, height }, hasTouch: true });
}

scenario("Ctrl+Z on the map undoes strokes, and leaves the fields alone", async (tab, page) => {
  await tab.generate("", "9");
  await page.press("#map-seed", "End");
  await page.keyboard.type("23");
  for (const row of [2, 4]) await tab.drag([1, row], [3, row]);
  for (const left of [3, 0]) {
    await page.keyboard.press("Control+z");
    assert.deepEqual([await walls(tab), await page.inputValue("#map-seed"), await page.evaluate(() => document.activeElement.id)], [left, "123", "board"]);
  }
  await page.keyboard.press("Control+y");
  assert.equal(await walls(tab), 3);
});

scenario("Shift and the arrows pan", async (tab, page) => {
  const before = await tab.pixel([0, 0]);
  await page.press("#board", "Shift+ArrowRight");
  assert.deepEqual(await tab.pixel([0, 0]), { ...before, x: before.x - 60 });
});

scenario("on a phone, every view is on the screen", async (tab, page) => {
  for (const view of ["words", "evolve", "race", "hunt", "search", "heat", "walk"]) {
    const { x, width } = await page.locator(`#show-${view}`).boundingBox();
    await page.tap(`#show-${view}`);
    assert.deepEqual([x + width <= 390, await page.evaluate(() => document.documentElement.scrollWidth)], [true, 390], view);
  }
}, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, tree: null });
