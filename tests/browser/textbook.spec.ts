// What a student who has never seen IR is shown: the first lesson, its notation, and the stops that sum steps up.

import { examples } from "./lessons.ts";
import { expect, linkIn, linkTo, test } from "./playground.ts";

test.use({ viewport: { width: 1280, height: 720 } });

test("a first visit is a lesson in C, whose preparation is folded and whose end is the result", async ({
  welcome: app,
  page,
}) => {
  await expect(app.title).toHaveText("Your first optimization");
  await expect(app.cEditor).toContainText("sum += a * b / 2;");
  await expect(page.locator(".graph")).toContainText("sum = sum + a * b / 2");
  await expect(page.locator("main")).not.toContainText(/%[a-z]/);

  await app.click("Take the first step");
  await expect(app.title).toHaveText("Prepare");
  await expect(page.locator(".graph")).toContainText(/i₁ = φ\(0, i₂\)/);
  const folded = await app.step();
  await app.click(/^Show the \d+ steps$/);
  expect(await app.step()).toBe(1);
  await app.press("Home", "ArrowRight", "ArrowRight");
  expect(await app.step()).toBe(folded + 1);
  await expect(page.locator(".story-text")).toContainText("the loop at line 3");
  await expect(app.cEditor.locator(".step-line")).toHaveText([/sum \+=/]);

  await app.press("End");
  await expect(app.title).toHaveText("The result");
  await expect(page.locator(".sides figcaption")).toHaveText(["Input", "Result"]);
  await expect(page.locator('.stage :is(.block, .row, .edge):not([data-mark="kept"])')).toHaveCount(0);
  await expect(page.getByRole("table", { name: "What was gained" })).toContainText("run");
});

test("a link keeps the notation, a folded stop, and a step inside one", async ({
  welcome: app,
  stranger,
}) => {
  await app.press("ArrowRight", "n");
  await expect(app.page.locator(".graph")).toContainText("phi i32");
  for (const go of [() => app.click(/^Show the \d+ steps$/), () => app.press("End"), () => app.press("n")]) {
    const other = await stranger(await app.share());
    await other.page.setViewportSize({ width: 1280, height: 720 });
    await expect(other.title).toHaveText(await app.title.innerText());
    await expect(other.button("Textbook")).toHaveAttribute("aria-pressed", "false");
    expect(await other.step()).toBe(await app.step());
    await go();
  }
  expect(linkIn(await app.share())).toMatchObject({ notation: "textbook", summary: "result" });
});

test("IR alone is in LLVM's notation, except in Present, and its debug information names the source", async ({
  app,
  page,
}) => {
  const { source, stages } = examples[0]!;
  await app.open(`./?${linkTo({ source, stages })}`);
  await expect(page.locator(".graph")).toContainText("load i32");
  await app.press("s", "ArrowRight", "ArrowRight");
  await expect(page.locator(".graph")).toContainText("if i₁ < n");
  await expect(page.locator(".story-text")).toContainText("the loop at line 3");
});

test("the notation holds in a table, an overlay and an export", async ({ welcome: app, page }) => {
  await app.openExample("A constant that proves itself");
  await app.stepTo("Start optimistically");
  await app.press("ArrowRight", "ArrowRight");
  await app.chooseOverlay("Liveness");
  await expect(page.locator('.row[data-role="fact"]', { hasText: "₁" }).first()).toBeVisible();
  await expect(page.locator("main")).not.toContainText(/%[a-z]/);
  for (const format of ["SVG", "DOT"]) expect((await app.download(format)).toString()).toContain("φ");
});

test("an instruction and a flag are explained where the pointer rests", async ({ welcome: app, page }) => {
  await app.press("n", "f");
  await app.block("for.body").locator("tspan", { hasText: "nsw" }).first().hover();
  await expect(page.getByRole("tooltip")).toContainText(/^nsw .*signed/);
  await app.block("for.body").locator("tspan", { hasText: "sdiv" }).hover();
  await expect(page.getByRole("tooltip")).toContainText(/^sdiv .*ivide/);
  await page.mouse.move(0, 0);
  await expect(page.getByRole("tooltip")).toBeHidden();
});

test("a lesson file holds the C, and opens as it was saved", async ({ welcome: app, page }) => {
  const buffer = await app.download("Lesson");
  await app.openExample("A near miss");
  await page.locator("input[type=file]").setInputFiles({ name: "week1.ll", mimeType: "text/plain", buffer });
  await expect(app.cEditor).toContainText("int total");
  await expect(app.passes).toHaveText(["mem2reg", "licm"]);
  await expect(page.getByRole("status").filter({ hasText: /parted|changed/ })).toBeHidden();
});
