// The npm package, packed and installed in an empty folder.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";

let folder, program;
const run = (command, flags, input) => execFileSync(command, flags, { cwd: folder, input, stdio: "pipe" }).toString();

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "ziggurat-"));
  run("npm", ["install", "--offline", "--prefix", ".", `./${run("npm", ["pack", resolve("../build-web")]).trim()}`]);
  program = join(folder, "node_modules/.bin/ziggurat");
});
test.afterAll(() => rmSync(folder, { recursive: true }));

test("bench has the native signature", () => {
  const signature = (command) => run(command, ["bench"]).match(/signature: \w+/)[0];
  expect(signature(program)).toBe(signature(resolve("../build/ziggurat")));
});

test("a seeded game, with files and flags, is the native one", () => {
  writeFileSync(join(folder, "my.conf"), "nodes = 40\nmemory = 16\n");
  const commands = `boardsize 9\n${"genmove b\ngenmove w\n".repeat(8)}savesgf é.sgf force\nclear_board\nloadsgf é.sgf\nshowboard\n`;
  const flags = ["--config", "my.conf", "--seed", "5", "--threads"];
  const replies = run(program, [...flags, "2"], commands);
  expect(readFileSync(join(folder, "é.sgf"), "utf8")).toContain("SZ[9]");
  expect(replies).toBe(run(resolve("../build/ziggurat"), [...flags, "1"], commands));
  expect(spawnSync(program, ["--level", "99"]).status).toBe(2);
});

test("an interrupt ends a search, and the next line an analysis", async () => {
  const engine = spawn(program, ["--time", "1000"]);
  let replies = "";
  engine.stdout.on("data", (chunk) => (replies += chunk));
  engine.stdin.write("1 name\n2 genmove b\n");
  await expect.poll(() => replies).toContain("=1 ziggurat");
  engine.stdin.write("# interrupt\n3 boardsize 3\n4 kata-analyze 1\n");
  await expect.poll(() => replies).toMatch(/=2 \w+[^]*info move.*\ninfo move/);
  engine.stdin.write("5 quit\n");
  expect(await once(engine, "close")).toEqual([0, null]);
  expect(replies).toContain("=5");
});

test("the library answers, refuses, and has types", () => {
  const script = `import { createEngine, QueryError } from "ziggurat-hex";
    const engine = await createEngine();
    try { engine.ask({ action: "position", boardXSize: 3, moves: ["z9"] }); }
    catch (error) { console.log(error instanceof QueryError && error.field); }
    console.log(engine.ask({ action: "solve", boardXSize: 5, moves: ["c3"] }).result.toUpperCase());`;
  writeFileSync(join(folder, "use.mjs"), script);
  expect(run("node", ["use.mjs"])).toBe("moves\nLOSS\n");
  writeFileSync(join(folder, "use.mts"), script);
  run(resolve("node_modules/.bin/tsc"), ["--strict", "--noEmit", "--module", "nodenext", "use.mts"]);
});
