import { App, expect, test } from "./app.js";

test("it works offline after one visit", async ({ app, page, context }) => {
  await app.open();
  await page.evaluate(() => navigator.serviceWorker.ready);
  await context.setOffline(true);
  await page.reload();
  await app.play("f6");
  await expect(app.stones).toHaveCount(2);
});

for (const [how, fault, said] of [
  ["crashes", () => reportError(new Error("fault")), "crashed"],
  ["vanishes", () => close(), "stopped answering"],
  ["runs out of memory", () => postMessage('{"error":"out of memory: lower --memory"}'), "ran out of memory"],
]) {
  test(`a worker that ${how} is restarted`, async ({ app, page }) => {
    await app.open("#11c1,a3");
    await expect(app.marks("best")).toHaveCount(1);
    for (const worker of page.workers()) await worker.evaluate(fault).catch(() => {});
    await expect(app.alert).toContainText(`The engine ${said}, and was restarted`);
    await app.play("k11");
    await app.hasHash("#11c1,a3k11");
    await expect(app.marks("best")).toHaveCount(1);
  });
}

test("games of version 1 open, and other items are left alone", async ({ app, page }) => {
  const nodes = [{}, { move: ["B", "b2"] }, { move: ["W", "a1"] }, { move: ["W", "c1"], parent: 1 }];
  const items = {
    "ziggurat.game.a": JSON.stringify({
      version: 1,
      id: "a",
      changed: 1,
      columns: 3,
      rows: 3,
      swapRule: false,
      nodes,
      at: ["Bb2", "Wc1"],
    }),
    "ziggurat.game.b": '{"version":2,"id":"b"}',
    "ziggurat.game.c": "{",
  };
  await app.open();
  await page.evaluate((all) => Object.assign(localStorage, all), items);
  await page.goto("./");
  await app.hasHash("#3c1,b2c1");
  await app.press("Games");
  await app.press("Delete");
  await expect(app.button("Delete")).toHaveCount(0);
  await app.hasHash("#3c1,");
  await app.press("Undo");
  await expect(app.button("Delete")).toHaveCount(1);
  expect(await page.evaluate(() => [localStorage["ziggurat.game.b"], localStorage["ziggurat.game.c"]])).toEqual(
    Object.values(items).slice(1),
  );
});

test("two tabs on one game keep each other's moves", async ({ app, context }) => {
  await app.open("#3c1,a1");
  await app.play("b2");
  await app.hasHash("#3c1,a1b2");
  const second = new App(await context.newPage());
  await second.open();
  await second.play("c3");
  await expect(app.button("3. Black c3")).toBeVisible();
  await app.play("a3");
  await app.hasHash("#3c1,a1b2a3");
  expect(await app.exported()).toContain("(;B[c3])\n(;B[a3])");
});

test("a full storage is reported, and play goes on", async ({ app, page }) => {
  await app.open("#3c1,a1");
  await page.evaluate(
    () => (
      (Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      }),
      undefined
    ),
  );
  await app.play("b2");
  await expect(app.alert).toContainText("could not be kept");
  await expect(app.stones).toHaveCount(2);
});

test("stepping in another tab leaves a proof running", async ({ app, context }) => {
  await app.open("#5c1,c3a1");
  await app.play("d1");
  await app.press("Play against the proof");
  const second = new App(await context.newPage());
  await second.open();
  await second.press("Previous");
  await second.hasHash("#5c1,c3a1");
  await app.play("e5");
  await expect(app.status).toContainText("Black answers");
});
