import { expect, test } from "./app.js";

test("best moves, lines to step through, and variations @phone", async ({ app, page }) => {
  await app.open("#11c1,a3f6");
  await expect(app.marks("best")).toHaveCount(1);
  await expect(page.getByText(/Black \d+% · White \d+%/)).toBeVisible();
  await page.locator(".lines li").first().getByRole("button").nth(2).click();
  await expect(app.stones).toHaveCount(5);
  await app.press("2. White f6");
  await app.play("k11");
  await app.hasHash("#11c1,a3f6k11");
  await page.reload();
  await expect(page.locator(".variation")).toHaveText("3k11");
  await app.press("Delete from here");
  await expect(page.locator(".variation")).toHaveCount(0);
  await app.press("Undo");
  await app.press("Make main line");
  await expect(page.locator(".variation")).not.toContainText("k11");
  expect(await app.exported()).toContain(";B[a3];W[f6]\n(;B[k11])");
});

test("Back and Forward go through the positions and the games", async ({ app, page }) => {
  await app.open("#7c1,a1");
  await app.play("b2", "c3");
  await app.hasHash("#7c1,a1b2c3");
  await page.evaluate(() => (location.hash = "#5x4c1,e4"));
  await expect(page.locator("[data-cell]")).toHaveCount(20);
  for (const stones of [3, 2, 1]) {
    await page.goBack();
    await expect(app.stones).toHaveCount(stones);
  }
  await page.goForward();
  await app.press("Next");
  await app.hasHash("#7c1,a1b2c3");
});

test("a proof is marked, and wins against the reader", async ({ app, page }) => {
  await app.open("#6c1,c4");
  await expect(page.getByText("Proved: Black wins")).toBeVisible();
  await app.press("Play against the proof");
  await expect(page.locator(".panel")).toBeFocused();
  await expect(app.button("Swap")).toHaveCount(0);
  await app.playOut(/Try any move/, /has won/);
  await expect(app.status).toContainText("Black has won, as was proved");
});

test("connections, must-play and dead cells have a legend", async ({ app, page }) => {
  await app.open("#7c1,d4a1e2a2c3b1g7a3:p:p:p");
  for (const name of ["Connections", "Must-play", "Dead cells"]) await page.getByLabel(name).check();
  await expect(app.marks("strand.full").first()).toBeAttached();
  await expect(app.cell("e1")).toHaveAccessibleName(/Captured: as good as Black's/);
  await expect(page.getByLabel("Legend")).toContainText("Connected, whoever moves first");
  await app.open("#7c1,e2a1d3");
  await expect(app.marks("must-play").first()).toBeAttached();
});

test("a position is set up and solved, and has a link @phone", async ({ app, page }) => {
  await app.open("#3c1,");
  await app.press("Set up");
  await app.press("White");
  await app.play("a1", "b2", "c3");
  await app.press("Erase");
  await app.play("b2");
  await app.hasHash("#3c1,:pa1:pc3");
  await app.press("Solve");
  await expect(page.getByText(/Proved: Black wins, by/)).toBeVisible();
  await expect(app.cell("b2")).toHaveAccessibleName(/Proved to win/);
  await expect(app.marks("mark:is(.win, .loss)")).toHaveCount(7);
  await page.goBack();
  await expect(app.stones).toHaveCount(3);
});

test("the ziggurat holds, and with a cell less whoever starts wins", async ({ app, page }) => {
  await app.open();
  await app.press("Set up");
  await app.press("Example");
  await app.press("Solve");
  await expect(page.getByText("Black joins d5 to south, whoever moves first")).toBeVisible();
  await app.press("Region");
  await app.play("e5");
  await app.press("Solve");
  await expect(app.marks("mark:is(.win, .loss)")).toHaveCount(7);
  await expect(app.cell("c7")).toHaveAccessibleName(/Proved to win/);
  await expect(app.cell("e7")).toHaveAccessibleName(/Proved to lose/);
});

test("Back undoes the edits of a template, which outlasts a larger board", async ({ app, page }) => {
  await app.open();
  await app.press("Set up");
  await app.press("Example");
  await app.play("a1");
  await expect(app.stones).toHaveCount(2);
  await page.getByLabel("Edge template or link").click();
  await expect(app.marks("region")).toHaveCount(0);
  for (const stones of [2, 1]) {
    await page.goBack();
    await expect(app.stones).toHaveCount(stones);
    await expect(app.marks("region")).toHaveCount(8);
  }
  await app.choose("Size", 9);
  await expect(page.locator("[data-cell]")).toHaveCount(81);
  await expect(app.marks("region")).toHaveCount(8);
});
