// One test for each row of the engine's pass table, so that a pass without an example fails.

import { readdirSync, readFileSync } from "node:fs";
import {
  catalog,
  initSync,
  type Outcome,
  Playground as Engine,
  readLesson,
} from "../../www/engine/wasm/stepopt.js";
import { expect, test } from "./playground.ts";

const WWW = new URL("../../www/", import.meta.url);
initSync({ module: readFileSync(new URL("engine/wasm/stepopt_bg.wasm", WWW)) });

const lessons = readdirSync(new URL("examples", WWW))
  .sort()
  .map((file) => readLesson(readFileSync(new URL(`examples/${file}`, WWW), "utf8"))!);

const CHANGE = `.graph :is(.block, .row, .edge):not([data-mark="kept"])`;

for (const { name } of catalog().passes) {
  test(`${name} has an example, whose steps show a change`, async ({ app, page }) => {
    const lesson =
      lessons.find(({ stages }) => stages.length === 1 && stages[0]!.pass === name) ??
      lessons.find(({ stages }) => stages[0]?.pass === name);
    expect(lesson, `no pipeline in www/examples starts with ${name}`).toBeDefined();
    const { outline } = JSON.parse(new Engine().run(lesson!.source, lesson!.stages).json) as Outcome;
    const ownSteps = outline!.stages[0]!.steps;
    await app.openExample(lesson!.title);
    await expect(app.passes.first()).toContainText(name);
    await expect(page.locator(CHANGE)).toHaveCount(0);

    let changes = 0;
    for (let step = 1, last = await app.lastStep(); step <= last; step++) {
      await app.press("ArrowRight");
      await expect(page.locator(".stage")).toHaveAttribute("data-step", String(step));
      await expect(page.locator(".story-text")).not.toBeEmpty();
      if (ownSteps.some(({ number }) => number === step)) changes += await page.locator(CHANGE).count();
    }
    expect(changes).toBeGreaterThan(0);
  });
}

test("sccp: values sink and edges become executable as the worklists drain", async ({ app, page }) => {
  const executable = page.locator('.edge[data-executable="true"]');
  const waiting = page.getByRole("table", { name: "Worklists" }).locator("tbody tr");
  const x = app.block("loop").locator(".row", { hasText: "%x = phi" });
  await app.openExample("A constant that proves itself");
  await app.stepTo("Start optimistically");
  await expect(page.locator('.edge[data-executable="false"]')).toHaveCount(6);
  await expect(x).toContainText("⊤");
  await expect(waiting).toHaveText([/%entry/]);

  await app.stepTo("Reach the fixed point");
  await expect(executable).toHaveCount(4);
  await expect(x).toContainText("]  = 1");
  await expect(page.locator(".block[data-faint]")).toHaveAttribute("data-name", "change");
  await expect(waiting).toHaveText(["empty"]);
});

test("gvn: the value table marks the number that two values share", async ({ app, page }) => {
  await app.openExample("One number for equal values");
  await app.stepTo("Reuse an equal value");
  const marked = page.getByRole("table", { name: "Value table" }).locator("tr[data-focus]");
  await expect(marked).toHaveText([/^#\d+.* and %/]);
});

test("globaldce: the functions that it speaks of are drawn", async ({ app, page }) => {
  await app.openExample("Functions that nothing reaches");
  await app.stepTo("Mark the live globals");
  await expect(page.locator(".frame")).toHaveCount(4);
  await expect(page.locator(".block", { hasText: "not reached" })).toHaveCount(2);
  await app.stepTo("Remove the dead globals");
  await expect(page.locator('.frame[data-mark="removed"]')).toHaveCount(2);
});

test("the menu holds every example at once, in a course's order", async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await app.click("Examples");
  const items = page.locator(".examples .menu-item");
  await expect(items).toHaveCount(lessons.length);
  await expect(items.first()).toContainText("From memory to SSA");
  for (const item of await items.all()) await expect(item).toBeInViewport({ ratio: 1 });
});
