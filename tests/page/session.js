// A workbench in an empty folder, and its page in a browser. HAMPTON names the binary. tests/all/workbench.rs runs the tests.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { chromium, firefox } from "playwright-core";

const FIREFOX_DOWNLOADS = mkdtempSync(join(tmpdir(), "hampton-"));
const LAUNCHERS = {
  chromium: () => chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" }),
  // This channel drives an ordinary Firefox, and not Playwright's own build. Playwright 1.65 sends a command that
  // Firefox 153 lacks, so package.json holds it back.
  firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr", downloadsPath: FIREFOX_DOWNLOADS }),
};
const browsers = {};
after(async () => {
  await Promise.all(Object.values(browsers).map((browser) => browser.close()));
  rmSync(FIREFOX_DOWNLOADS, { recursive: true, force: true });
});

export const SMALL = ["small.txt", "S..X...\n.X.X.5.\n.X...XG\n"];

/** Tries a check until the page has caught up. */
export async function soon(check) {
  for (const end = Date.now() + Number(process.env.PATIENCE ?? 60_000); ; ) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

/** One tab of the page. */
class Tab {
  constructor(session, page) {
    Object.assign(this, { session, page });
  }

  async ready() {
    await this.page.waitForSelector("header:not([inert])");
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  state = () => this.page.evaluate(async () => (await import(`${location.origin}/state.js`)).state);
  drawing = async () => (await this.state()).drawing;
  saved = () => this.shows("#saved", /^Saved$/);
  shows = (selector, pattern) => soon(async () => assert.match(await this.page.textContent(selector), pattern));
  isQuiet = () => this.shows("#messages", /^$/);
  figures = (id) => this.page.$$eval(`#${id} div`, (pairs) => Object.fromEntries(pairs.map((pair) => [...pair.children].map((part) => part.textContent))));
  press = (label) => this.page.getByRole("button", { name: label, exact: true }).click();

  /** The pixel at the centre of a cell, and the pixels to a cell. */
  pixel = (cell) =>
    this.page.evaluate(async (cell) => {
      const { board, canvas, pixelOf } = await import(`${location.origin}/board.js`);
      await new Promise(requestAnimationFrame);
      const [{ left, top }, [x, y]] = [canvas.getBoundingClientRect(), pixelOf(cell)];
      return { x: left + x, y: top + y, scale: board.scale };
    }, cell);

  async drag(from, to = from) {
    const [a, b] = [await this.pixel(from), await this.pixel(to)];
    await this.page.mouse.move(a.x, a.y);
    await this.page.mouse.down();
    await this.page.mouse.move(b.x, b.y, { steps: 4 });
    await this.page.mouse.up();
  }

  async generate(family, size) {
    const before = (await this.drawing()).cells;
    await this.page.selectOption("#family", family);
    await this.page.fill("#size", size);
    await this.page.click("#generate");
    await soon(async () => assert.notEqual((await this.drawing()).cells, before));
  }

  /** Puts fingers down, moves them to each later set of pixels, and lifts them. */
  async touch(first, ...later) {
    const device = await this.page.context().newCDPSession(this.page);
    const send = (type, pixels) => device.send("Input.dispatchTouchEvent", { type, touchPoints: pixels.map(({ x, y }, id) => ({ x, y, id })) });
    await send("touchStart", first.slice(0, 1));
    if (first.length > 1) await send("touchStart", first);
    for (const pixels of later) await send("touchMove", pixels);
    await send("touchEnd", []);
  }

  /** The red, green and blue of the board, a little off the centre of a cell. */
  async shade(cell, off = 0.3) {
    const { x, y, scale } = await this.pixel(cell);
    return this.page.$eval("#board", (canvas, [x, y]) => {
      const { left, top } = canvas.getBoundingClientRect();
      return [...canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data.slice(0, 3)];
    }, [x + off * scale, y + off * scale]);
  }

  upload = (...files) => this.page.setInputFiles("#upload", files.map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })));

  /** Opens a map, and waits for it. */
  async open(...files) {
    await this.upload(...files);
    await soon(async () => assert.equal((await this.drawing()).name, files[0][0].split(".")[0]));
  }

  /** Clicks a button, and returns the path of the file that it downloads. */
  async download(button) {
    if (this.page.context().browser() === browsers.firefox) {
      // Firefox saves the file, but sends no event.
      await this.page.click(button);
      return soon(() => readdirSync(FIREFOX_DOWNLOADS).map((name) => join(FIREFOX_DOWNLOADS, name)).find((path) => !path.endsWith(".part") && readFileSync(path).length) ?? assert.fail("no download"));
    }
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.page.click(button)]);
    const path = join(this.session.folder, file.suggestedFilename());
    await file.saveAs(path);
    return path;
  }

  /** The walk has the figures of a command. */
  async walksAs(...command) {
    const walk = this.session.json(...command);
    await soon(async () => {
      const shown = await this.figures("walk-figures");
      assert.equal(shown.outcome, walk.outcome);
      for (const name of ["moves", "turns", "cost", "optimum"]) assert.ok(Math.abs(shown[name] - walk[name]) < 0.006, `${name}: ${shown[name]} for ${walk[name]}`);
    });
  }
}

class Session {
  folder = mkdtempSync(join(tmpdir(), "hampton-"));
  faults = [];

  async serve(port = this.url ? new URL(this.url).port : 0) {
    this.server = spawn(process.env.HAMPTON, ["workbench", "--port", port, "--json"], { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
    this.url = JSON.parse(await once(this.server.stdout, "data")).url;
  }

  async kill() {
    if (this.server.kill("SIGKILL")) await once(this.server, "exit");
  }

  async tab() {
    const page = await this.context.newPage();
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
    // A request that fails is logged by the browser itself, and some tests make one fail.
    page.on("console", (message) => message.type() === "error" && !message.text().includes("net::ERR") && this.faults.push(message.text()));
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("request", (request) => /^(http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url()) || this.faults.push(`it asked for ${request.url()}`));
    await page.goto(this.url);
    return new Tab(this, page).ready();
  }

  /** What a command prints. */
  text = (...words) => execFileSync(process.env.HAMPTON, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  json = (...words) => JSON.parse(this.text(...words, "--json"));
  /** Runs a command that the page shows. */
  repeat = (command) => this.json(...command.split(" ").slice(1));
  files = () => readdirSync(join(this.folder, "workbench")).filter((name) => !name.endsWith(".bak")).sort();
  file = (name) => readFileSync(join(this.folder, "workbench", name), "utf8");
}

/** A test, which gets a tab, its page and the session. Any error that the page logs fails it. With a null `tree`, the page chooses its own. */
export function scenario(name, play, { browser = "chromium", tree = "tracker", ...options } = {}) {
  test(name, async () => {
    const session = new Session();
    await session.serve();
    try {
      session.context = await (browsers[browser] ??= await LAUNCHERS[browser]()).newContext({ viewport: { width: 1366, height: 768 }, ...options });
      await session.context.addInitScript((tree) => tree && location.protocol === "http:" && (localStorage["hampton-workbench-2.program"] ??= JSON.stringify(tree)), tree);
      const tab = await session.tab();
      await play(tab, tab.page, session);
      assert.deepEqual(session.faults, []);
    } finally {
      await session.context?.close();
      await session.kill();
      rmSync(session.folder, { recursive: true });
    }
  });
}
