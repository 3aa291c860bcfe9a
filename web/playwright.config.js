import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
const launchOptions = { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] };
const port = process.env.PORT ?? "4183";

export default defineConfig({
  testDir: "tests",
  outputDir: "../build-web/test-results",
  timeout: 120_000,
  expect: { timeout: 40_000 },
  workers: 2,
  reporter: "list",
  forbidOnly: true,
  use: { baseURL: `http://127.0.0.1:${port}/`, launchOptions },
  webServer: { command: `vite preview --host 127.0.0.1 --port ${port} --strictPort`, port: Number(port) },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      grep: /@phone/,
      use: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
    },
  ],
});
