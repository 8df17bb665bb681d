// Partial inlining, as the page shows it: several functions in one picture, and the overlay.

import { expect, test } from "./playground.ts";

test("an early return: the body leaves its function, and the guard lands in the caller", async ({
  app,
  page,
}) => {
  await app.openLesson("An early return");
  await expect(page.locator('.call[data-callee="log"]')).toHaveCount(1);

  await app.stepTo("Clone the function");
  await expect(page.locator('.call[data-callee="log"]')).toHaveAttribute("data-mark", "removed");
  expect(await app.blocksIn("log.1")).toEqual(["body", "done", "entry"]);

  await app.stepTo("Extract the region");
  expect(await app.blocksIn("log.1")).toEqual(["codeRepl", "done", "entry"]);
  expect(await app.blocksIn("log.1.body")).toEqual(["body", "done.exitStub", "newFuncRoot"]);
  await expect(app.block("body").locator(".tag")).toHaveText("moved");
  const lefts = [];
  for (const name of ["work", "log.1", "log.1.body"]) {
    await expect(app.frame(name)).toBeInViewport({ ratio: 1 });
    lefts.push((await app.frame(name).boundingBox())!.x);
  }
  expect(lefts).toEqual(lefts.toSorted((a, b) => a - b));

  await app.stepTo("Inline the call");
  expect(await app.blocksIn("work")).toEqual(["codeRepl.i", "done.i", "entry", "entry.i", "log.1.exit"]);
  await app.goToLastStep();
  expect(await app.blocksIn("work")).toEqual(["codeRepl.i", "entry", "log.1.exit"]);
  await expect(page.locator('[data-function="log.1"] .tag')).toHaveText("deleted");
});

test("an extracted block travels from its old function as the same element", async ({ app, page }) => {
  await app.openLesson("An early return");
  await app.stepTo("Find inputs and outputs");
  const body = await app.block("body").elementHandle();
  const start = await body.getAttribute("transform");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await body.evaluate((block) => {
    new MutationObserver(() => {
      if (block.dataset.mark === "moved")
        document.body.dataset.firstPlace ??= block.getAttribute("transform")!;
    }).observe(block, { attributes: true });
  });
  await app.press("ArrowRight");
  await expect(page.locator("body")).toHaveAttribute("data-first-place", start!);
  await expect.poll(() => app.blocksIn("log.1.body")).toContain("body");
  expect(await body.evaluate((block) => block.isConnected)).toBe(true);
});

test("cold regions: the overlay comes on by itself, and each region gets a function", async ({
  app,
  page,
}) => {
  await app.openLesson("Cold regions");
  await expect(page.locator(".gauge")).toHaveCount(0);
  await app.stepTo("Find a cold edge");
  await app.click("Overlay");
  await expect(app.button(/^Heat/)).toHaveAttribute("aria-current", "true");
  await app.press("Escape");
  await expect(page.locator(".edge text")).toHaveText(["true 2%", "false 98%", "true 0.5%", "false 99.5%"]);
  await expect(app.block("low").locator(".gauge text")).toHaveText("×0.02 ≈ 20");
  await expect(app.block("mid")).toContainText("odds from weights 5 : 995");
  await app.chooseOverlay("None");
  await expect(page.locator(".gauge")).toHaveCount(0);

  await app.stepTo("Compare sizes");
  expect(await app.blocksIn("check.1.low")).toContain("low");
  expect(await app.blocksIn("check.1.high")).toContain("high");
  await app.stepTo("Inline the call");
  expect(await app.blocksIn("poll")).toContain("mid.i");
});

test("the overlay names its heuristic, stays on, and travels in a link", async ({ app, stranger }) => {
  await app.press("h", "ArrowRight");
  const other = await stranger(await app.share());
  for (const each of [app, other]) {
    await expect(each.block("latch")).toContainText("odds from the loop rule");
    await expect(each.block("loop").locator(".gauge text")).toHaveText("×32");
  }
});

test("a link opens on a temporary function, which the menu offers while saying when it is gone", async ({
  app,
  stranger,
}) => {
  await app.openLesson("An early return");
  await app.stepTo("Extract the region");
  const other = await stranger(await app.share());
  await expect(other.title).toHaveText("Extract the region");
  await other.page.getByRole("combobox", { name: "Function" }).selectOption("log.1");
  await other.click("Go to the input");
  await expect(other.page.locator(".placeholder")).toHaveText("@log.1 is not in the module at this step.");
  await other.click("Next step");
  await expect(other.title).toHaveText("Clone the function");
});

test("the editor steps aside for several functions, unless the user wants it", async ({ app }) => {
  await app.openLesson("An early return");
  await app.click("Next step");
  await expect(app.editor).toBeHidden();
  await app.press("Home");
  await expect(app.editor).toBeVisible();

  await app.press("ArrowRight", "e");
  await app.stepTo("Inline the call");
  await expect(app.editor).toBeVisible();
  await expect(app.block("codeRepl.i")).toBeInViewport({ ratio: 1 });
});

test("the editor stays when its IR is chosen at a step with several functions", async ({ app }) => {
  await app.openExample("Cold regions, from a profile");
  await app.stepUntil(".gauge");
  await expect(app.cEditor).toBeVisible();
  await app.click("IR");
  await expect(app.editor).toBeVisible();
});

test("a folded function unfolds", async ({ app }) => {
  await app.openLesson("An early return");
  await app.stepTo("Extract the region");
  expect(await app.blocksIn("log")).toEqual([]);
  await app.click("Unfold @log");
  await app.click("Fit");
  expect(await app.blocksIn("log")).toEqual(["body", "done", "entry"]);
});
