import { availableParallelism } from "node:os";
import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/browser.ts";

// The tests see dist/ under a sub-path, as a course page would host it.
const PORT = 4719;
const SUB_PATH = "/courses/compilers/";
const address = `http://127.0.0.1:${PORT}${SUB_PATH}`;

export default defineConfig({
  testDir: "tests/browser",
  forbidOnly: true,
  fullyParallel: true,
  // One browser leaves part of two cores idle.
  workers: Math.max(2, Math.floor(availableParallelism() / 2)),
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: address,
    viewport: { width: 1600, height: 900 },
    launchOptions: launchOptions(),
    permissions: ["clipboard-read", "clipboard-write"],
    contextOptions: { reducedMotion: "reduce" },
  },
  // Vite allows one preview of a project unless told otherwise, and `npm start` may be running.
  webServer: {
    command: `vite preview --port ${PORT} --strictPort --bypass-lock --base ${SUB_PATH}`,
    url: address,
  },
});
