// Measures the built site in Chromium on Linux, and the npm package beside the native program.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import config from "./playwright.config.js";

const GAME = "#13c1,g12j5i4h6l4k3m2k6m5l7k7l6j6k5i6i5g6g7f7f8e8e9d9c11d10d11";
const STEPS = 20;
const THINKING_SECONDS = 40;

const report = (name, value, unit) => console.log(`${name}: ${Math.round(value)} ${unit}`);

function weigh() {
  const files = readdirSync("../build-web/site", { recursive: true, withFileTypes: true }).filter((f) => f.isFile());
  const sizes = files.map((file) => gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length);
  report("The site, gzipped", sizes.reduce((sum, size) => sum + size) / 1000, "kB");
}

function bench() {
  for (const [program, ...flags] of [["../build/ziggurat"], ["node", "../build-web/ziggurat.mjs"]])
    console.log(`${program}:\n${execFileSync(program, [...flags, "bench"])}`);
}

/** Runs in the page before the app does. */
function watch() {
  window.seen = { longestTask: 0 };
  const signs = { board: "main[aria-busy=false]", answer: ".board-view .best" };
  new MutationObserver(() => {
    for (const [name, sign] of Object.entries(signs))
      if (document.querySelector(sign)) window.seen[name] ??= performance.now();
  }).observe(document, { subtree: true, childList: true, attributes: true });
  new PerformanceObserver((tasks) => {
    for (const task of tasks.getEntries()) window.seen.longestTask = Math.max(window.seen.longestTask, task.duration);
  }).observe({ type: "longtask" });
}

/** Runs in the page: from the key to the frame that shows the new position. */
async function stepBack() {
  const stones = () => document.querySelectorAll(".board-view .stone").length;
  const [before, started] = [stones(), performance.now()];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
  do await new Promise(requestAnimationFrame);
  while (stones() === before);
  return performance.now() - started;
}

/** What the page's process, with its workers, has to itself. */
async function megabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const owned = (id) => Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]) / 1024;
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(({ id }) => owned(id)));
}

async function drive(address) {
  const browser = await chromium.launch(config.use.launchOptions);
  const page = await browser.newPage();
  await page.addInitScript(watch);
  await page.goto(address + GAME);
  await page.waitForFunction(() => window.seen.answer);
  const seen = await page.evaluate(() => ({ ...window.seen, reset: (window.seen.longestTask = 0) }));
  report("The board is ready after", seen.board, "ms");
  report("The first answer comes after", seen.answer, "ms");

  const delays = [];
  for (let step = 0; step < STEPS; step++) {
    await page.waitForTimeout(400);
    delays.push(await page.evaluate(stepBack));
  }
  report(`The slowest of ${STEPS} changes of position`, Math.max(...delays), "ms");
  await page.waitForTimeout(1000 * THINKING_SECONDS);
  report("The longest task, if any took over 50 ms", await page.evaluate(() => window.seen.longestTask), "ms");
  report(`Memory after ${THINKING_SECONDS} s of analysis`, await megabytes(browser), "MB");

  await page.getByRole("button", { name: "Review", exact: true }).click();
  await page.getByRole("button", { name: "Review this game" }).click();
  await page.waitForTimeout(8000);
  report("Memory during a review after that", await megabytes(browser), "MB");
  await browser.close();
}

weigh();
bench();
const server = await preview({ preview: { host: "127.0.0.1" } });
await drive(server.resolvedUrls.local[0]).finally(() => server.close());
