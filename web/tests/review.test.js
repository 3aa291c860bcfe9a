import { expect, test } from "./app.js";

const upload = (page, buffer) =>
  page.locator("[type=file]").setInputFiles({ name: "games.sgf", mimeType: "text/plain", buffer });

test("a mistake opens on the board, as a line and as a puzzle @phone", async ({ app, page }) => {
  await app.open();
  await app.paste("https://hexworld.org/board/#5c1,c3c2a1c4");
  await app.press("Move 3, Black a1");
  const item = page.getByRole("listitem").filter({ hasText: "Move 3, Black a1" });
  await expect(item).toHaveAttribute("aria-current", "true");
  await expect(app.status).toContainText("proved");
  await expect(page.locator(".graph .black")).toHaveAttribute("d", /M/);
  const line = item.getByRole("button", { name: /Better line/ });
  const [, better] = (await line.textContent()).match(/: (\w+)/);
  await expect(page.getByRole("button", { name: /Better move/ })).toHaveAttribute("data-cell", better);
  await line.click();
  await app.hasHash(`#5c1,c3c2${better}`);

  await item.getByRole("button", { name: "Retry as a puzzle" }).click();
  await expect(app.status).toHaveText("Find a better move for Black than a1.");
  await expect(app.status).toBeInViewport();
  await app.play("e5");
  await expect(app.status).toContainText("Not that. e5 is proved to lose.");
  await app.press("Try again");
  await app.play(better);
  await expect(app.status).toContainText("Right");
  await app.press("Done");
  await page.reload();
  await expect(item).toBeVisible();
});

test("the graph fills in while the review goes on, and it can be stopped", async ({ app, page }) => {
  await app.open();
  await app.paste("13 g12 j5 i4 h6 l4 k3 m2 k6 m5 l7 k7 l6 j6 k5 i6 i5 g6 g7 f7 f8");
  await expect(page.locator(".graph .black")).toHaveAttribute("d", /M/);
  await app.press("Stop");
  await expect(app.button("Review this game")).toBeVisible();
});

test("one game of a collection, whose names and comments stay text", async ({ app, page }) => {
  const name = "<img src=x onerror=alert(1)>Zoë";
  const games = `(;SZ[3];B[b2])(;SZ[3];B[z9])(;SZ[4]PB[${name}];B[b3](;W[c2]C[<b>bold\\]</b>])(;W[a1]))`;
  await app.open();
  await app.press("Review");
  await upload(page, Buffer.from(`\ufeff${games}`, "utf16le"));
  await expect(page.getByLabel("Collection")).toContainText(/2\. .*z9/);
  await app.press(/^3\. <img/);
  await expect(page.getByRole("heading", { name: `${name} against White` })).toBeVisible();
  await expect(page.getByLabel("Comment")).toHaveText("<b>bold]</b>");
  await expect(page.locator("img")).toHaveCount(0);
  expect(await app.exported()).toContain(`PB[${name}]`);
  expect(await app.exported()).toContain("(;W[c2]C[<b>bold\\]</b>])\n(;W[a1])");
});

test("bad input gets the engine's message, and loses nothing", async ({ app, page }) => {
  await app.open("#7c1,a1b2");
  await app.paste("7 a1 b2 a1");
  await expect(app.alert).toContainText("move 3: a1 is occupied");
  await expect(page.getByRole("textbox")).toHaveValue("7 a1 b2 a1");
  await upload(page, Buffer.alloc(17 << 20));
  await expect(app.alert).toContainText("the limit is 16 MiB");
  await page.evaluate(() => (location.hash = "#99c1,a1"));
  await expect(app.alert).toContainText("cannot be opened");
  await expect(app.stones).toHaveCount(2);
});

test("a pasted record keeps its names and its end, whatever is tried", async ({ app }) => {
  await app.open();
  await app.paste("(;SZ[5]CA[ISO-8859-1]PB[café];B[c3];W[resign])");
  await app.hasHash("#5c1,c3:rw");
  await app.play("b4");
  await expect(app.stones).toHaveCount(2);
  expect(await app.exported()).toMatch(/PB\[café\].*;W\[resign\]\n\(;\)\n\(;W\[b4\]\)/s);
});

test("a deeper look that is stopped leaves the review", async ({ app }) => {
  await app.open();
  await app.paste("13 g12 j5");
  await app.press("Look deeper");
  await app.press("Stop");
  await expect(app.button("Look deeper")).toBeVisible();
});
