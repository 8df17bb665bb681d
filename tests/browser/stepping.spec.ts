import { examples, outlineOf } from "./lessons.ts";
import { expect, test } from "./playground.ts";
import { tour } from "./tour.ts";

test("buttons and keys move along the timeline", async ({ app }) => {
  await app.click("Take the first step");
  expect(await app.step()).toBe(1);
  await app.press("ArrowRight", "PageDown", "ArrowLeft");
  expect(await app.step()).toBe(2);
  await app.press("End");
  expect(await app.step()).toBe(await app.lastStep());
  await expect(app.button("Next step")).toBeDisabled();
  await app.press("Home");
  expect(await app.step()).toBe(0);
});

test("the arrow keys belong to the editor while it has the focus", async ({ app }) => {
  await app.editor.focus();
  await app.press("ArrowRight");
  expect(await app.step()).toBe(0);
  await app.press("Escape", "ArrowRight");
  expect(await app.step()).toBe(1);
});

test("play runs to the end and stops", async ({ app }) => {
  for (const speed of ["1×", "2×", "4×"]) await app.click(speed);
  await app.button("Play").click();
  await expect(app.title).toHaveText("The result");
  await expect(app.button("Play")).toBeVisible();
});

test("thousands of steps can be scrubbed, and the picture ends on the last one asked for", async ({
  app,
  page,
}) => {
  await app.openLesson("From memory to SSA");
  const body = "%x = alloca i32\nstore i32 1, ptr %x\n%y = load i32, ptr %x\nret i32 %y";
  await app.paste(
    Array.from({ length: 2000 }, (_, index) => `define i32 @f${index}() {\n${body}\n}\n`).join(""),
  );
  const last = await app.lastStep();
  expect(last).toBeGreaterThanOrEqual(2000);
  expect(await app.slider.locator("*").count()).toBeLessThan(100);

  const rail = (await page.locator(".segment[data-pass] .rail").last().boundingBox())!;
  await page.mouse.move(rail.x + 5, rail.y + 5);
  await page.mouse.down();
  await page.mouse.move(rail.x + rail.width / 2, rail.y + 5, { steps: 20 });
  await page.mouse.up();
  await app.settle();
  const step = await app.step();
  expect(step / last).toBeCloseTo(0.5, 1);
  await expect(page.locator(".stage")).toHaveAttribute("data-step", String(step));
});

test("every example steps to its end, in text that can be read on a projector", async ({ app, page }) => {
  test.slow();
  await page.setViewportSize({ width: 1920, height: 1080 });
  for (const example of examples) {
    const { title } = example;
    await app.openExample(title);
    await expect(app.title).toHaveText(title);
    const sights = await tour(app);
    const steps = new Set(sights.map(({ step }) => step));
    const { stages, sizes } = outlineOf(example);
    const missed = stages.flatMap((stage) => stage.steps).filter(({ number }) => !steps.has(number));
    // Only a long pipeline, which has a plot of its sizes, skips the passes that change nothing.
    expect(
      missed.filter(({ changesIr }) => changesIr || sizes.length === 0),
      title,
    ).toEqual([]);
    expect(steps.size + missed.length, title).toBe((await app.lastStep()) + 1);
    // The result shows two whole programs, however small that makes them.
    expect(
      sights.filter((it) => it.textSize < 13 && it.title !== "The result"),
      title,
    ).toEqual([]);
  }
});
