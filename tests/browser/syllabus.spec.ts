// Data flow, pointers and registers, as a class works through them.

import { expect, linkIn, test } from "./playground.ts";

test("a visit shows its equation, and a link opens at that visit", async ({ app, page, stranger }) => {
  await app.openExample("Which variables are live");
  await app.stepTo("Round 1: visit if.then");
  await expect(page.locator(".story-text")).toContainText("in[if.then] = {s, t} ∪ ({n} − {s}) = {n, s, t}");
  const student = await stranger(await app.share());
  await expect(student.title).toHaveText("Round 1: visit if.then");
  await expect(student.block("if.then")).toContainText("in {n, s, t}");
});

test("the order is chosen from a list, and all visits are copied as a table", async ({ app, page }) => {
  await app.openExample("Which variables are live");
  await app.click("live-variables");
  await page.getByLabel("order", { exact: true }).selectOption("worklist");
  await app.press("Escape");
  await app.stepTo("Reach the fixed point");
  await app.click("Markdown");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^\| Visit \| Block \| in \| out \|\n.*\n\| 1 \| while.end \| \{s\} \| ∅ \|/,
  );
});

test("a fact leads to a path that makes it hold, or fail", async ({ app, page }) => {
  await app.openExample("Computed on every path");
  await app.stepTo("Reach the fixed point");
  const why = page.getByRole("group", { name: "Why a fact holds" });
  await app.block("if.end").locator("[data-fact]", { hasText: "a + b" }).first().click();
  await expect(why).toContainText("a + b is available at the start of if.end. All paths agree");
  await why.getByRole("button", { name: "a * b" }).click();
  await expect(why).toContainText(
    "a * b is not available at the start of if.end. One path is enough: entry → if.end, where entry assigns",
  );
  await expect(page.locator('.fact-arrows[data-layer="under"] path')).toHaveCount(1);
  await app.press("ArrowRight");
  await expect(why).toContainText("Click a fact");
});

test("predict mode asks for a set, and shows a wrong answer beside the right one", async ({ app, page }) => {
  await app.openExample("Which variables are live");
  await app.click("Predict each step");
  await app.stepTo("Find gen and kill");
  const prediction = page.getByRole("region", { name: "Prediction" });
  await expect(prediction).toContainText("while.end is visited next");
  await expect(app.button("Next step")).toBeDisabled();
  for (const name of ["n", "s", "That is all"])
    await prediction.getByRole("button", { name, exact: true }).click();
  await expect(prediction).toContainText("Not quite. You said: n, s. It was: s");
  await expect(page.locator(".story-text")).toContainText("in[while.end] = {s}");
});

test("both pointer analyses stand side by side, and are exported with the graph", async ({ app, page }) => {
  await app.openExample("Merging is quick");
  await app.stepTo("Compare with Andersen");
  await expect(page.locator(".figures figcaption")).toHaveText(["Andersen", "Steensgaard"]);
  await expect(page.locator(".figures figure").last()).toContainText("a, b");
  const svg = (await app.download("SVG")).toString();
  expect(svg).toContain(">Steensgaard<");
  expect(svg).toContain(">a, b<");
});

test("the remedy for aliasing writes restrict into the C and the IR, and Back takes it out", async ({
  app,
  page,
}) => {
  await app.openExample("Two pointers that may be one");
  await app.goToLastStep();
  await expect(page.locator(".explanation")).toContainText(
    "The caller may pass k and a pointing into one object.",
  );
  await page.getByRole("button", { name: "Declare k restrict" }).first().click();
  await expect(app.cEditor).toContainText("int *restrict k");
  await app.stepTo("Hoist");
  const { source, lastMatch } = linkIn(await app.share());
  expect(source).toContain("noalias %k");
  expect(lastMatch ?? null).toBeNull();
  await page.goBack();
  await expect(app.cEditor).not.toContainText("restrict");
});

test("the allocator draws its graph and its stack, and Run counts the spills", async ({ app, page }) => {
  await app.openExample("Too few registers");
  await app.stepTo("Risk a spill of bias");
  await expect(page.getByRole("img", { name: /^Interference graph/ })).toBeVisible();
  await expect(page.getByRole("columnheader", { name: "Spill cost" })).toBeVisible();
  await app.stepTo("Simplify");
  await expect(page.getByRole("table", { name: "Stack" })).toContainText("bias");
  await app.goToLastStep();
  await app.press("r");
  await expect(page.getByRole("row", { name: /Spill traffic/ })).toContainText(/0.*2/);
});

test("the gallery has twelve weeks of at least three lessons, and the passes have their subjects", async ({
  app,
  page,
}) => {
  await app.click("Examples");
  const weeks = page.locator(".examples section");
  await expect(weeks).toHaveCount(12);
  const lessons = await weeks.evaluateAll((all) =>
    all.map((week) => week.querySelectorAll(".menu-item").length),
  );
  expect(Math.min(...lessons)).toBeGreaterThanOrEqual(3);
  const topics = await weeks.evaluateAll((all) => all.map((week) => week.ariaLabel));
  await app.press("Escape");
  await app.click("Add a pass or use a preset");
  const headings = await page.locator(".menu h2.eyebrow").allTextContents();
  expect(headings.slice(0, 11)).toEqual(topics.slice(0, 11));
});
