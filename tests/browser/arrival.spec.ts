// What is on screen while the engine is still on its way.

import type { Page } from "@playwright/test";
import { expect, linkTo, PLAIN_O0, Playground, test } from "./playground.ts";

// The service worker would fetch the engine past the test's route.
test.use({ serviceWorkers: "block" });

/** Returns the way to let the download go on. */
async function holdEngineBack(page: Page) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  return release;
}

test("the first example is drawn and can be stepped, and the engine takes over unnoticed", async ({
  page,
  faults,
}) => {
  const app = new Playground(page);
  const release = await holdEngineBack(page);
  await page.goto("./");
  await expect(app.block("for.cond")).toBeVisible();
  await expect(app.title).toHaveText("Your first optimization");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator('.row[data-mark="moved"]').first()).toBeVisible();
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "true");
  const inWords = page.getByRole("region", { name: "The graph as text" });
  await expect(inWords).toContainText("φ");
  const early = await inWords.textContent();
  const step = await app.step();

  release();
  await app.settle();
  expect(await app.step()).toBe(step);
  await expect(inWords).toHaveText(early!);
  await expect(page.locator(".stage-time")).toHaveText([/^ · <?\d+ ms$/]);
  expect(faults).toEqual([]);
});

test("a link never shows the first example in its place", async ({ page, faults }) => {
  const release = await holdEngineBack(page);
  const requested = page.waitForRequest("**/*.wasm");
  await page.goto(`./${linkTo({ source: PLAIN_O0, stages: [] })}`);
  await requested;
  await expect(page.locator("#app")).toHaveText("Loading stepopt…");
  release();
  await expect(page.locator('[data-function="square"]')).toBeVisible();
  expect(faults).toEqual([]);
});

test("the first example's graph goes when another document is opened", async ({ page, faults }) => {
  const app = new Playground(page);
  const release = await holdEngineBack(page);
  await page.goto("./");
  await expect(app.block("for.cond")).toBeVisible();
  await app.button("Examples").click();
  await app.button(/^From memory to SSA/).click();
  await expect(app.cEditor).toContainText("triangle");
  await expect(page.locator(".graph")).toBeHidden();
  release();
  await expect(app.title).toHaveText("From memory to SSA");
  expect(faults).toEqual([]);
});
