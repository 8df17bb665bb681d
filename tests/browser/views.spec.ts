import { expect, PLAIN_O0, test } from "./playground.ts";

const CLONED = '.block[data-mark="cloned"]';
const REMOVED = '.block[data-mark="removed"]';

test("an example is shown whole: its loop as a box, its edges labelled", async ({ app, page }) => {
  for (const name of ["entry", "loop", "then", "else", "latch", "exit"]) {
    await expect(app.block(name)).toBeInViewport({ ratio: 1 });
  }
  await expect(page.locator(".loop")).toHaveCount(1);
  expect((await page.locator(".edge text").allTextContents()).sort()).toEqual([
    "false",
    "false",
    "true",
    "true",
  ]);
  await expect(app.button("Take the first step")).toBeVisible();
});

test("marks are words and signs, not only colours", async ({ app, page }) => {
  await app.click("Fit");
  await app.stepUntil('.block[data-mark="added"]');
  await expect(page.locator('.block[data-mark="added"] .tag').first()).toHaveText("new");
  await app.stepUntil(CLONED);
  await expect(app.block("loop.us").locator(".tag")).toHaveText("copy");
  await app.stepUntil(REMOVED);
  await expect(page.locator(`${REMOVED} .tag`).first()).toHaveText("removed");
  await expect(page.locator('.edge[data-mark="removed"] path').first()).not.toHaveCSS(
    "stroke-dasharray",
    "none",
  );
  await expect(page.locator(".row .sign", { hasText: "−" }).first()).toBeVisible();
});

test("side by side and the text diff show the same step", async ({ app, page }) => {
  await app.click("Fit");
  await app.stepUntil(CLONED);
  await app.click("Side by side");
  await expect(page.getByLabel("Graph before the step").locator(".loop")).toHaveCount(1);
  await expect(page.getByLabel("Graph after the step").locator(".loop")).toHaveCount(2);

  await app.click("Text diff");
  await expect(page.locator('.diff-line[data-mark="cloned"]', { hasText: "%next.us = add" })).toHaveCount(1);
  await expect(page.locator('.diff-line[data-mark="kept"]', { hasText: "%next = add" })).toHaveCount(1);
});

test("hovering a value lights its definition, its uses and its clones", async ({ app, page }) => {
  await app.goToLastStep();
  await app.press("f");
  await app.block("latch").locator(".token-definition", { hasText: "%next" }).hover();
  const lit = (light: string) =>
    page
      .locator(`.backdrop[data-light="${light}"]`)
      .evaluateAll((all) => all.map((each) => each.getAttribute("data-token")));
  await expect.poll(() => lit("same")).toEqual(["%next", "%next", "%next"]);
  expect(await lit("kin")).toEqual(["%next.us", "%next.us", "%next.us"]);
  await page.mouse.move(0, 0);
  await expect.poll(() => lit("same")).toEqual([]);
});

test("details are hidden until asked for", async ({ app, page }) => {
  await app.paste(PLAIN_O0);
  await expect(page.locator(".graph")).toContainText("alloca i32");
  await expect(page.locator(".graph")).not.toContainText("align");
  await app.click("Details");
  await expect(page.locator(".graph")).toContainText("alloca i32, align 4");
});

test("the graph pans, zooms and fits again", async ({ app, page }) => {
  const fitted = (await app.block("entry").boundingBox())!;
  const { x, y } = (await page.locator(".graph").boundingBox())!;
  await page.mouse.move(x + 20, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 120, y + 70);
  await page.mouse.up();
  expect((await app.block("entry").boundingBox())!.x).toBeCloseTo(fitted.x + 100, 0);

  const size = await app.textSize();
  await page.mouse.wheel(0, -200);
  await expect.poll(() => app.textSize()).toBeGreaterThan(size);
  await app.click("Fit");
  await expect.poll(() => app.textSize()).toBeCloseTo(size);
  expect((await app.block("entry").boundingBox())!.x).toBeCloseTo(fitted.x, 0);
});

test("the view follows the step's focus, at the user's zoom", async ({ app, page }) => {
  await app.press("+", "+", "+");
  const size = await app.textSize();
  await app.stepUntil(REMOVED);
  const seen = await page.locator('.row[data-mark="removed"]').evaluateAll((rows) => {
    const window = document.querySelector(".graph")!.getBoundingClientRect();
    return rows
      .map((row) => row.getBoundingClientRect())
      .some(
        (row) =>
          row.top >= window.top &&
          row.bottom <= window.bottom &&
          row.right > window.left &&
          row.left < window.right,
      );
  });
  expect(seen).toBe(true);
  expect(await app.textSize()).toBeCloseTo(size);
});

test("a clone slides out of its original", async ({ app, page }) => {
  await app.click("Fit");
  await app.stepUntil(CLONED);
  const end = await app.block("loop.us").getAttribute("transform");
  await app.press("ArrowLeft");
  const start = await app.block("loop").getAttribute("transform");

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.evaluate(() => {
    new MutationObserver(() => {
      const place = document.querySelector('[data-name="loop.us"]')?.getAttribute("transform");
      if (place) document.body.dataset.firstPlace ??= place;
    }).observe(document.querySelector(".graph")!, { subtree: true, childList: true });
  });
  await app.press("ArrowRight");
  await expect(page.locator("body")).toHaveAttribute("data-first-place", start!);
  await expect(app.block("loop.us")).toHaveAttribute("transform", end!);
});

test("a large function is drawn only near the window, and its text diff folds", async ({ app, page }) => {
  const chain = Array.from({ length: 600 }, (_, index) => `b${index}:\n  br label %b${index + 1}\n`).join("");
  await app.paste(`define void @long() {\n${chain}b600:\n  ret void\n}\n`);
  await expect(app.block("b0")).toBeInViewport();
  expect(await page.locator(".block").count()).toBeLessThan(60);

  await app.editor.focus();
  await app.press("ControlOrMeta+End", "ArrowUp", "ArrowUp", "Escape");
  await expect(app.block("b600")).toBeInViewport();

  await app.click("Text diff");
  await expect(page.locator(".diff")).not.toContainText("ret void");
  await app.click(/unchanged lines$/);
  await expect(page.locator(".diff")).toContainText("ret void");
});

test("beside the editor in a small window, both copies of the loop are whole", async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await app.editor.focus();
  await app.press("Escape");
  await app.stepUntil(REMOVED);
  await expect(app.editor).toBeVisible();
  const stage = (await page.locator(".stage").boundingBox())!;
  await expect(page.locator(".loop")).toHaveCount(2);
  for (const loop of await page.locator(".loop rect").all()) {
    const { x, width } = (await loop.boundingBox())!;
    expect([x >= stage.x, x + width <= stage.x + stage.width]).toEqual([true, true]);
  }
});
