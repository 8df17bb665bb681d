// The main path in Firefox. Playwright drives only a Firefox of its own, so this takes Puppeteer.

import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { findFirefox } from "../../scripts/browser.ts";
import { linkTo, PLAIN_O0 } from "./playground.ts";

test("in Firefox, a link opens, a remedy helps, the steps draw, the text is edited, and C is compiled", async ({
  baseURL,
}, info) => {
  test.skip(!process.env.CI && !findFirefox(), "it needs Firefox");
  const browser = await launch({
    browser: "firefox",
    executablePath: findFirefox(),
    defaultViewport: { width: 1600, height: 900 },
  });
  try {
    const page = await browser.newPage();
    const faults: unknown[] = [];
    page.on("pageerror", (error) => faults.push(error));
    await page.goto(baseURL! + linkTo({ source: PLAIN_O0, stages: [{ pass: "simple-loop-unswitch" }] }));
    await page.locator(".remedy").click();
    await page.waitForSelector(".start");
    await page.keyboard.press("End");
    await expect.poll(() => page.$$eval(".loop", (loops) => loops.length)).toBeGreaterThan(1);
    await page.screenshot({ path: `${info.outputPath("firefox")}.png` });

    await page.keyboard.press("Home");
    await page.waitForSelector(".cm-content", { visible: true });
    await page.focus(".cm-content");
    await page.keyboard.type("@oops ");
    await page.waitForSelector('.stage[data-stale="true"]');

    await page.goto(baseURL! + linkTo({ source: "", c: "", stages: [{ pass: "mem2reg" }] }));
    await page.locator('[aria-label="C source"]').click();
    await page.keyboard.type("int twice(int x) { return 2 * x; }");
    await page.waitForFunction(() => document.querySelector(".graph")?.textContent.includes("return 2 * x"));
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
