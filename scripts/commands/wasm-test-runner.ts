// Cargo's runner for wasm tests. wasm-bindgen-test-runner serves the suite as a page, and Playwright opens
// it in headless Chromium. Left to itself the runner would need a chromedriver of the browser's own version,
// which few machines have.

import { chromium } from "@playwright/test";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { launchOptions } from "../browser.ts";

const SUITE_TIMEOUT_MS = 10 * 60 * 1000;

async function announcedAddress(output: Readable): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
    if (address) return address;
    console.log(line);
  }
  throw new Error("wasm-bindgen-test-runner ended without serving any test");
}

async function readReport(address: string): Promise<string> {
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage();
    page.on("pageerror", (error) => {
      console.error(error);
    });
    await page.goto(address);
    return await page
      .locator("#output", { hasText: "test result: " })
      .innerText({ timeout: SUITE_TIMEOUT_MS });
  } finally {
    await browser.close();
  }
}

const server = spawn("wasm-bindgen-test-runner", process.argv.slice(2), {
  env: { ...process.env, NO_HEADLESS: "1", WASM_BINDGEN_TEST_ADDRESS: "127.0.0.1:0" },
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const report = await readReport(await announcedAddress(server.stdout));
  console.log(report);
  process.exitCode = report.includes("test result: ok.") ? 0 : 1;
} finally {
  server.kill();
}
