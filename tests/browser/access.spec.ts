import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./playground.ts";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ app, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    const found: string[] = [];
    const audit = async (state: string) => {
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      found.push(
        ...serious.flatMap(({ id, nodes }) => nodes.map((it) => `${state}: ${id} at ${it.target.join()}`)),
      );
    };
    await audit("a lesson in IR");
    for (const menu of ["Examples", "Share", "Export", "Find and fold", "simple-loop-unswitch"]) {
      await app.click(menu);
      await audit(menu);
      await app.press("Escape");
    }
    await app.stepTo(/Clone|Copy/);
    for (const key of ["1", "2", "3", "r", "q", "s"]) {
      await app.press(key);
      await audit(`key ${key}`);
    }
    await app.press("Escape", "q", "1", "t");
    await audit("try it");
    await app.press("t");
    for (const example of ["A loop too costly", "A near miss"]) {
      await app.openLesson(example);
      await app.goToLastStep();
      await audit(example);
    }
    await app.openExample("Your first optimization");
    for (const key of ["Home", "ArrowRight", "ArrowRight", "End", "s", "Home"]) {
      await app.press(key);
      await audit(`the first lesson after ${key}`);
    }
    expect(found).toEqual([]);
  });
}

test("a step is announced, and the graph can be read as text", async ({ app, page }) => {
  await app.stepUntil('.block[data-mark="cloned"]');
  await expect(page.locator("[aria-live] h2")).toHaveText(await app.title.innerText());
  const text = page.getByRole("region", { name: "The graph as text" });
  await expect(text).toContainText("Block %loop, in 1 loop, goes to %then on true, to %else on false.");
  await expect(text).toContainText("Block %loop.us (copy)");
});

test("a shared link is usable on a phone", async ({ app, page }) => {
  await app.press("ArrowRight");
  const address = await app.share();
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("about:blank");
  await app.open(address);
  await app.click("Next step");
  for (const part of [app.block("loop"), app.title, app.button("Next step")])
    await expect(part).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect(await app.textSize()).toBeGreaterThan(9);
  await app.openExample("A loop too costly");
  await expect(app.block("entry")).toBeInViewport();
});
