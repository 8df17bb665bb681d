// The analyses that the Overlay menu lays over the graph.

import { expect, type Playground, test } from "./playground.ts";

const facts = (app: Playground, block: string) => app.block(block).locator('.row[data-role="fact"]');
const arrows = (app: Playground, layer = "under") =>
  app.page.locator(`.fact-arrows[data-layer="${layer}"] path`);
const branches = (app: Playground) => app.page.locator(".diagram .branch").allTextContents();

test("dominance: both trees and the frontiers follow the steps", async ({ app, page }) => {
  await app.openLesson("A critical edge");
  await app.chooseOverlay("Dominators");
  await expect(facts(app, "done")).toHaveText(["idom: %entry"]);
  await expect(arrows(app)).toHaveCount(2);
  await expect(page.locator(".fact-arrows [data-edge]")).toHaveCount(2);
  expect((await branches(app)).sort()).toEqual(["%entry → %done", "%entry → %flip"]);
  await page.locator(".diagram .node", { hasText: "%flip" }).click();
  await expect(app.block("flip")).toHaveAttribute("data-selected");

  await app.chooseOverlay("Post-dominators");
  await expect(facts(app, "entry")).toHaveText(["ipdom: %done"]);
  await app.goToLastStep();
  expect(await branches(app)).toHaveLength(3);

  await app.chooseOverlay("Dominance frontiers");
  await expect(facts(app, "flip")).toHaveText(["frontier: %done"]);
  await expect(facts(app, "entry")).toHaveText(["frontier: none"]);
  await app.click("Remove the overlay");
  await expect(page.locator('[data-role="fact"], .diagram, .overlay-bar')).toHaveCount(0);
});

test("the loop nest shows what loop-simplify mends, and travels in a link", async ({
  app,
  page,
  stranger,
}) => {
  await app.openLesson("A loop gets into shape");
  await app.chooseOverlay("Loop nest");
  await expect(facts(app, "loop")).toHaveText(["header, depth 1, no preheader"]);
  await expect(facts(app, "done")).toHaveText(["shared exit of %loop"]);
  await expect(page.locator(".row", { hasText: "latch of" })).toHaveCount(2);
  await app.goToLastStep();
  const other = await stranger(await app.share());
  for (const each of [app, other]) {
    await each.click("Fit");
    await expect(facts(each, "loop")).toHaveText(["header, depth 1"]);
    await expect(each.page.locator(".row", { hasText: "latch of" })).toHaveCount(1);
  }
  await app.openLesson("A critical edge");
  await app.chooseOverlay("Loop nest");
  await expect(page.locator(".overlay-remark")).toHaveText("@magnitude has no natural loop.");
});

test("liveness shows its fixed point, and leads to the stage that finds it", async ({ app }) => {
  await app.openLesson("Values leave through phis");
  await app.chooseOverlay("Liveness");
  await expect(facts(app, "loop")).toHaveText(["live in: %n", "live out: %n, %next"]);
  await app.click("Add it as a stage with steps");
  await expect(app.passes.last()).toHaveText("live-variables");
  await app.stepTo("Reach the fixed point");
  await expect(facts(app, "loop")).toHaveText(["in {%n}", "out {%n, %next}"]);
});

test("def-use edges of the value that is pointed at stand out", async ({ app }) => {
  await app.openLesson("A critical edge");
  await app.chooseOverlay("Def-use edges");
  await expect(arrows(app)).toHaveCount(6);
  await app.block("flip").locator(".token-value", { hasText: "%x" }).hover();
  await expect(arrows(app, "over")).toHaveCount(3);
});

test("MemorySSA is in LLVM's notation, and goes with the last access", async ({ app, page }) => {
  await app.openLesson("From memory to SSA");
  await app.chooseOverlay("MemorySSA");
  await expect(facts(app, "entry").first()).toHaveText("1 = MemoryDef(liveOnEntry)");
  await expect(page.locator(".row", { hasText: "MemoryPhi({" }).first()).toBeVisible();
  await app.goToLastStep();
  await expect(page.locator(".overlay-remark")).toContainText("touches no memory");
});

test("the call graph leads to a function, and loses what is swept", async ({ app, page }) => {
  await app.openLesson("Functions that nothing reaches");
  await app.chooseOverlay("Call graph");
  expect((await branches(app)).sort()).toEqual(["@api → @twice", "@even → @odd", "@odd → @even"]);
  await page.locator(".diagram .node", { hasText: "@odd" }).click();
  await expect(page.locator(".diagram .node[data-focus]")).toHaveText("@odd");
  await app.goToLastStep();
  expect(await branches(app)).toEqual(["@api → @twice"]);
});

test("the o key goes through every analysis, each with its legend, and then to none", async ({
  app,
  page,
}) => {
  const legends = new Set<string>();
  for (await app.press("o"); await page.locator(".overlay-bar").count(); await app.press("o"))
    legends.add(await page.locator(".overlay-bar p").first().innerText());
  expect(legends.size).toBe(10);
});

test("a function's many callees are listed, and lead on", async ({ app, page }) => {
  const names = Array.from({ length: 30 }, (_, index) => `@helper${index}`);
  const calls = names.map((name) => `call void ${name}()\n`).join("");
  const helpers = names.map((name) => `define void ${name}() {\nret void\n}\n`).join("");
  await app.paste(`define void @main() {\n${calls}ret void\n}\n${helpers}`);
  await app.chooseOverlay("Call graph");
  await expect(page.getByRole("list", { name: "Callees" }).getByRole("button")).toHaveText(names);
  await app.click("@helper7");
  expect(await branches(app)).toEqual(["@main → @helper7"]);
});
