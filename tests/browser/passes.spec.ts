// One test for each row of the engine's pass table, so that a pass without an example fails.

import { engine, examples, outlineOf } from "./lessons.ts";
import { expect, test } from "./playground.ts";

const CHANGE = `.graph :is(.block, .row, .edge):not([data-mark="kept"])`;

/** These leave the code alone. What changes from step to step is what they have found. */
const ANALYSES = [
  "reaching-definitions",
  "live-variables",
  "available-expressions",
  "very-busy-expressions",
  "constant-propagation",
  "dominators",
  "andersen",
  "steensgaard",
];

/** The steps of the first pass of that name, without those that are folded away as a preparation. */
function ownSteps(example: (typeof examples)[number], pass: string) {
  const outline = outlineOf(example);
  const prepares = (step: number) =>
    outline.preparations.some(([first, last]) => first <= step && step <= last);
  const steps = outline.stages.find((stage) => stage.pass === pass)!.steps;
  return steps.map(({ number }) => number).filter((step) => !prepares(step));
}

for (const { name } of engine.catalog().passes) {
  test(`${name} has an example, whose steps show a change`, async ({ welcome: app, page }) => {
    const example = examples
      .filter(({ stages }) => stages.some(({ pass }) => pass === name))
      .sort((a, b) => a.stages.length - b.stages.length)
      .find((it) => ownSteps(it, name).length > 0);
    expect(example, `no example in www/examples is about ${name}`).toBeDefined();
    const own = ownSteps(example!, name);
    await app.openExample(example!.title);
    await expect(app.passes.filter({ hasText: name }).first()).toBeVisible();
    await expect(page.locator(CHANGE)).toHaveCount(0);

    let changes = 0;
    const findings = new Set<string>();
    while ((await app.step()) < own.at(-1)!) {
      await app.press("ArrowRight");
      const step = await app.step();
      await expect(page.locator(".stage")).toHaveAttribute("data-step", String(step));
      await expect(page.locator(".story-text")).not.toBeEmpty();
      if (!own.includes(step)) continue;
      changes += await page.locator(CHANGE).count();
      const arrows = await page.locator(".figure path").count();
      findings.add(`${arrows} ${await page.locator(".stage").textContent()}`);
    }
    if (ANALYSES.includes(name)) {
      expect(changes).toBe(0);
      expect(findings.size).toBeGreaterThan(2);
    } else {
      expect(changes).toBeGreaterThan(0);
    }
  });
}

test("sccp: values sink and edges become executable as the worklists drain", async ({ app, page }) => {
  const executable = page.locator('.edge[data-executable="true"]');
  const waiting = page.getByRole("table", { name: "Worklists" }).locator("tbody tr");
  const x = app.block("loop").locator(".row", { hasText: "%x = phi" });
  await app.openLesson("A constant that proves itself");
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
  await app.openLesson("One number for equal values");
  await app.stepTo("Reuse an equal value");
  const marked = page.getByRole("table", { name: "Value table" }).locator("tr[data-focus]");
  await expect(marked).toHaveText([/^#\d+.* and %/]);
});

test("globaldce: the functions that it speaks of are drawn", async ({ app, page }) => {
  await app.openLesson("Functions that nothing reaches");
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
  await expect(items).toHaveCount(examples.length);
  await expect(items.first()).toContainText("Your first optimization");
  for (const item of await items.all()) await expect(item).toBeInViewport({ ratio: 1 });
});
