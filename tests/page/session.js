// A workbench in an empty folder, and its page in Chromium. HAMPTON names the binary.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { chromium } from "playwright-core";

export async function open(options = {}) {
  const folder = mkdtempSync(join(tmpdir(), "hampton-"));
  const server = spawn(process.env.HAMPTON, ["workbench", "--port", "0", "--json"], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  const { url } = JSON.parse(await once(server.stdout, "data"));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, ...options });
  const faults = [];
  page.setDefaultTimeout(90_000);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(`it asked for ${request.url()}`));
  await page.goto(url);
  await page.waitForSelector("#walk-figures dd");

  return {
    page,
    folder,
    faults,
    /** What a command prints. */
    text: (...words) => execFileSync(process.env.HAMPTON, words, { cwd: folder, encoding: "utf8", stdio: "pipe" }),
    json(...words) {
      return JSON.parse(this.text(...words, "--json"));
    },
    figures: (id) => page.$$eval(`#${id} div`, (pairs) => Object.fromEntries(pairs.map((pair) => [...pair.children].map((part) => part.textContent)))),
    drawing: () => page.evaluate(async () => (await import("./state.js")).state.drawing),
    /** The pixel at the centre of a cell. */
    pixel: (cell) =>
      page.evaluate(async ([x, y]) => {
        const { board, canvas } = await import("./board.js");
        await new Promise(requestAnimationFrame);
        const { left, top } = canvas.getBoundingClientRect();
        return [left + board.left + (x + 0.5) * board.scale, top + board.top + (y + 0.5) * board.scale];
      }, cell),
    async drag(from, to) {
      await page.mouse.move(...(await this.pixel(from)));
      await page.mouse.down();
      await page.mouse.move(...(await this.pixel(to)));
      await page.mouse.up();
    },
    upload: (...files) => page.setInputFiles("#upload", files.map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) }))),
    /** Clicks a button, and returns the path of the file that it downloads. */
    async download(button) {
      const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
      await file.saveAs(join(folder, file.suggestedFilename()));
      return join(folder, file.suggestedFilename());
    },
    async close() {
      await browser.close();
      server.kill("SIGKILL");
      await once(server, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}
