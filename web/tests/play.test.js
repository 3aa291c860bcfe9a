import { expect, test } from "./app.js";

test("a newcomer reads the rules, loses, and is shown the chain @phone", async ({ app, page }) => {
  await app.open();
  await expect(page.getByText("there are no draws")).toBeVisible();
  await app.choose("Size", 5);
  await app.choose("Level", 10);
  await app.hasHash("#5c1,");
  await app.playOut(/Your turn/, /wins? by/);
  await expect(app.status).toHaveText("ziggurat wins by joining left and right.");
  expect(await app.marks("chain").count()).toBeGreaterThanOrEqual(5);
});

test("a hint, the reason that a move was bad, and taking back @phone", async ({ app, page }) => {
  await app.open();
  await app.choose("Size", 5);
  await app.hasHash("#5c1,");
  await app.press("Hint");
  await expect(page.getByText(/Try \w+\. It is proved to win/)).toBeVisible();
  await expect(app.marks("hint")).toHaveCount(1);
  await app.play("a1");
  await expect(app.stones).toHaveCount(2);
  await app.press("Was my move bad?");
  await expect(page.getByText(/a1 is proved to lose.*was proved to win/)).toBeVisible();
  await expect(app.cell("a1")).toHaveAccessibleName("a1, empty, Mistake");
  await app.play("c3");
  await expect(app.stones).toHaveCount(2);
  await app.press("Take back");
  await expect(app.stones).toHaveCount(0);
  expect(await app.exported()).toMatch(/\(;B\[c3\];W.*\n\(;B\[a1\];W/);
});

test("either side may swap, and the game outlasts a reload", async ({ app, page }) => {
  await app.open();
  await page.getByLabel("Swap rule").check();
  await app.play("e6");
  await app.hasHash("#11c1,e6:s");
  await expect(app.cell("f5")).toHaveAccessibleName(/f5, white/);
  await page.reload();
  await expect(app.status).toContainText("ziggurat swapped");
  await page.goBack();
  await expect(app.stones).toHaveCount(0);

  await app.choose("You play", "W");
  await app.press("New game");
  await app.press("Swap");
  await expect(page).toHaveURL(/#11c1,\w+:s\w+$/);
  await app.press("Resign");
  await expect(app.status).toHaveText("ziggurat wins by resignation.");
  await app.press("Was my move bad?");
  await expect(page.getByText(/swap (is|takes)|before swap/)).toBeVisible();
  expect(await app.exported()).toMatch(/PB\[ziggurat level 3\].*PW\[You\].*RE\[B\+R\]/s);
});

test("13x13 has cells for a finger, and 19x19 takes a second tap @phone", async ({ app, page, hasTouch }) => {
  await app.open("#13c1,a1");
  const { width, height } = await app.cell("g7").boundingBox();
  expect(Math.min(width, height)).toBeGreaterThanOrEqual(24);
  expect((await page.locator(".coordinate").first().boundingBox()).height).toBeGreaterThanOrEqual(12);
  await app.play("m13", "m1", "a13");
  await app.hasHash("#13c1,a1m13m1a13");
  await app.open("#19c1,a1");
  await expect(app.cell("s19")).toBeVisible();
  await app.play("j10", ...(hasTouch ? ["k10", "k10"] : []));
  await app.hasHash(hasTouch ? "#19c1,a1k10" : "#19c1,a1j10");
});

test("the keyboard alone plays and steps", async ({ app, page }) => {
  await app.open("#5c1,a1");
  for (let tab = 0; tab < 6; ++tab) await page.keyboard.press("Tab");
  await expect(app.cell("c3")).toBeFocused();
  for (const key of ["ArrowRight", "Enter", "ArrowDown", "Space", "Tab"]) await page.keyboard.press(key);
  await app.hasHash("#5c1,a1d3d4");
  for (const key of ["Home", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await app.hasHash("#5c1,a1d3");
});
