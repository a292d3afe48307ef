// The page never shows an old result as a new one.

import assert from "node:assert/strict";

import { scenario, SMALL, soon } from "./session.js";

scenario("a search belongs to its tab and its map, and outlives a reload", async (first, page, session) => {
  await page.click("#show-search");
  await page.selectOption("#searcher", "swarm");
  await page.click("#search-start");
  await first.shows("#search-command", /swarm/);
  const second = await session.tab();
  await second.open(["shut.txt", "S.X.G\n"]);
  await second.page.selectOption("#searcher", "path-ga");
  await second.page.click("#search-start");
  await second.shows("#search-figures", /optimumno route/);
  await first.shows("#search-command", /swarm/);

  await second.page.click("#undo");
  await second.shows("#search-figures", /^$/);
  await first.reload();
  await first.shows("#search-command", /swarm/);
  await page.waitForSelector("#search-curve svg");
});

scenario("a refusal takes the old results away, and goes when its cause does", async (tab, page) => {
  await page.click("#show-race");
  for (const name of ["bfs", "lrta", "rta", "greedy"]) await page.check(`#racers [value=${name}]`);
  await tab.shows("#messages", /number of racers/);
  await tab.shows("#standings", /^$/);
  await page.uncheck("#racers [value=bfs]");
  await tab.isQuiet();
  assert.equal(await page.locator("#standings tr").count(), 7);

  await page.click("#show-walk");
  await page.click("#edit");
  await page.fill("#text", "(oops");
  await page.selectOption("#program-menu", "ranger");
  await page.click("#show-race");
  await page.uncheck("#racers [value=rta]");
  await page.check("#racers [value='tracker-edited.tree']");
  await tab.shows("#messages", /^tracker-edited:1:2: .*Dismiss$/s);
  assert.doesNotMatch(await page.textContent("#messages"), /Go to the mistake/);

  await page.click("#show-heat");
  await page.waitForSelector("#worst button");
  await page.selectOption("#movement", "four");
  await page.selectOption("#program-menu", "tracker-king");
  await tab.shows("#messages", /no diagonal steps/);
  await tab.shows("#heat-figures", /^$/);
  await tab.press("Use the movement octile");
  await page.waitForSelector("#worst button");
  await tab.isQuiet();

  await page.fill("#map-seed", "99999999999999999999");
  await page.click("#generate");
  await tab.shows("#messages", /the seed must be a whole number/);
  await page.fill("#map-seed", "2");
  await tab.isQuiet();
  await page.fill("#size", "1");
  await page.click("#generate");
  await tab.shows("#messages", /no room for a start and a goal/);
});

scenario("an answer that comes late is not shown, and a request that failed is made again", async (tab, page) => {
  let held = [];
  await page.route("**/api/walk", (route) => (held ? held.push(route) : route.continue()));
  await tab.open(SMALL);
  await page.waitForSelector("#busy");
  await tab.drag([0, 1]);
  await held.shift().continue();
  await soon(() => assert.equal(held.length, 1));
  assert.deepEqual(await tab.figures("walk-figures"), { outcome: "–" });

  await page.route("**/api/steps", (route) => route.abort(), { times: 1 });
  const [last] = held;
  held = null;
  await last.continue();
  await tab.shows("#moment", /cost so far [1-9]/);
  await tab.isQuiet();
});

scenario("a slow heat map says so, can be cancelled, and holds up no other tab", async (first, page, session) => {
  const second = await session.tab();
  await first.generate("maze", "255");
  await page.click("#show-heat");
  await page.selectOption("#program-menu", "hand-greedy");
  await page.check("#guard");
  await page.waitForSelector("#busy");
  await second.page.click("#show-heat");
  await second.page.waitForSelector("#worst button");
  // Each would keep one of the server's eight places, if its work went on.
  for (let cancelled = 0; cancelled < 9; cancelled++) {
    await page.click("#cancel");
    await Promise.all([page.waitForRequest("**/api/heat"), first.press("Try again")]);
  }
  await page.click("#cancel");
  await second.page.click("#show-race");
  await second.page.waitForSelector("#standings tr");
});

scenario("a run that was killed is listed and resumed, and a refused start changes nothing", async (tab, page, session) => {
  await tab.open(SMALL);
  await page.click("#show-evolve");
  await page.selectOption("#train-on", "drawing");
  await page.fill("#generations", "100000");
  await page.click("#evolve-start");
  await page.waitForSelector("#front circle");
  assert.match(await page.textContent("#curve"), /100K/);
  await session.kill();
  await tab.shows("#evolve-status", /does not answer/);
  await session.serve();
  await tab.shows("#evolve-status", /run-001 has made .* no champion yet/);
  await tab.shows("#runs", /run-001 \(unfinished\)/);
  await page.click("#resume");
  await page.waitForSelector("#front circle");
  await page.click("#evolve-stop");
  await tab.shows("#evolve-status", /Saved in/);

  await page.selectOption("#member", "0");
  await tab.shows("#member", /^1 node:/);
  await page.fill("#senses", "rangr");
  await page.click("#evolve-start");
  await tab.shows("#messages", /`ranger`/);
  await page.click("#adopt");
  await soon(async () => assert.equal(await page.locator("#tree span").count(), 1));
});
