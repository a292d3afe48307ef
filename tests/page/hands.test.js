// The pointer, fingers and keys, on a tablet's screen.

import assert from "node:assert/strict";

import { scenario, soon } from "./session.js";

const walls = async (tab) => (await tab.drawing()).cells.replaceAll(".", "").length;

/** Puts fingers down, moves them to each later set of pixels, and lifts them. */
async function touch(page, first, ...later) {
  const device = await page.context().newCDPSession(page);
  const send = (type, pixels) => device.send("Input.dispatchTouchEvent", { type, touchPoints: pixels.map(({ x, y }, id) => ({ x, y, id })) });
  await send("touchStart", first.slice(0, 1));
  if (first.length > 1) await send("touchStart", first);
  for (const pixels of later) await send("touchMove", pixels);
  await send("touchEnd", []);
}

for (const [width, height] of [[1024, 768], [1080, 810], [820, 1180]]) {
  scenario(`at ${width}×${height} a stroke keeps the zoom, a finger paints, and a pinch only zooms`, async (tab, page) => {
    await tab.generate("", "200");
    for (let times = 0; times < 7; times++) await page.click("#zoom-in");
    const zoomed = await tab.pixel([100, 100]);
    await tab.drag([95, 100], [104, 100]);
    assert.deepEqual([await walls(tab), await tab.pixel([100, 100])], [10, zoomed]);

    await touch(page, [await tab.pixel([95, 103])], [await tab.pixel([99, 103])]);
    await touch(page, [await tab.pixel([95, 105])]);
    await soon(async () => assert.equal(await walls(tab), 16));

    const apart = (pixels) => [-pixels, pixels].map((across) => ({ x: zoomed.x + across, y: zoomed.y }));
    await touch(page, apart(50), apart(75), apart(100));
    await soon(async () => assert.ok(Math.abs((await tab.pixel([0, 0])).scale / zoomed.scale - 2) < 0.05));
    assert.equal(await walls(tab), 16);

    for (const view of ["words", "evolve", "race", "search", "walk", "hunt"]) {
      await page.tap(`#show-${view}`);
      const overflow = await page.$$eval("html, main, aside", (parts) => parts.map((part) => part.scrollWidth - part.clientWidth));
      assert.deepEqual(overflow, [0, 0, 0], view);
    }
    await page.waitForSelector("#hunters tr");
    await page.tap("#fit");
    const [turn] = await Promise.all([page.waitForResponse("**/api/turn"), tab.pixel([150, 199]).then((pixel) => touch(page, [pixel]))]);
    assert.deepEqual([(await turn.json()).target, await walls(tab)], [[198, 199], 16]);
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
