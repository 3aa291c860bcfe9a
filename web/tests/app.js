// The app as the tests drive it. No test may log an error, reach another host or overflow the screen.

import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";

export class App {
  constructor(page, touch) {
    this.page = page;
    this.touch = touch;
    this.status = page.getByRole("status");
    this.alert = page.getByRole("alert");
    this.stones = page.locator(".board-view .stone");
  }

  cell = (name) => this.page.locator(`[data-cell=${name}]`);
  marks = (kind) => this.page.locator(`.board-view .${kind}`);
  button = (name) => this.page.getByRole("button", { name, exact: typeof name === "string" });
  press = (name) => this.button(name).first().click();
  choose = (label, value) => this.page.getByLabel(label, { exact: true }).selectOption(String(value));
  hasHash = (hash) => expect.poll(() => new URL(this.page.url()).hash).toBe(hash);

  async open(hash = "") {
    await this.page.goto(`./${hash}`);
    await expect(this.page.locator("main")).toHaveAttribute("aria-busy", "false");
  }

  async play(...cells) {
    for (const name of cells) await (this.touch ? this.cell(name).tap() : this.cell(name).click());
  }

  /** Plays the first empty cell until the game is over. */
  async playOut(ourTurn, over) {
    for (;;) {
      await expect(this.status).toHaveText(new RegExp(`${ourTurn.source}|${over.source}`));
      if (over.test(await this.status.textContent())) return;
      const before = await this.stones.count();
      await this.play(await this.page.locator("[data-cell]:not(.taken)").first().getAttribute("data-cell"));
      await expect(this.stones).not.toHaveCount(before);
    }
  }

  async paste(text) {
    await this.press("Review");
    await this.page.getByLabel("A link, a list of moves or SGF").fill(text);
    await this.press("Open");
  }

  async exported() {
    await this.press("Games");
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press("Export SGF")]);
    return readFile(await file.path(), "utf8");
  }
}

export const test = base.extend({
  app: async ({ page, context, hasTouch, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (request) => request.url().includes(new URL(baseURL).origin) || faults.push(request.url()));
    await use(new App(page, hasTouch));
    expect(faults).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      page.viewportSize().width,
    );
  },
});

export { expect };
