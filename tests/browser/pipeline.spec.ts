import { expect, PLAIN_O0, test } from "./playground.ts";

test("passes are added, reordered and removed, and back undoes it", async ({ app, page }) => {
  await app.click("Add a pass or use a preset");
  await app.click(/^mem2reg/);
  await expect(app.passes).toHaveText(["simple-loop-unswitch", "mem2reg"]);

  await app.click("mem2reg");
  await app.click("Earlier");
  await expect(app.passes).toHaveText(["mem2reg", "simple-loop-unswitch"]);

  await app.button("mem2reg").dragTo(app.button("simple-loop-unswitch"));
  await expect(app.passes).toHaveText(["simple-loop-unswitch", "mem2reg"]);

  await app.click("simple-loop-unswitch");
  await app.click("Remove");
  await expect(app.passes).toHaveText(["mem2reg"]);
  await expect(app.title).toHaveText("Nothing to do");

  await page.goBack();
  await expect(app.passes).toHaveText(["simple-loop-unswitch", "mem2reg"]);
});

test("a switch turns unswitching off, and the decision's remedy turns it on again", async ({ app, page }) => {
  const steps = await app.lastStep();
  await app.click("simple-loop-unswitch");
  await page.getByLabel("nontrivial", { exact: true }).uncheck();
  await app.press("Escape");
  expect(await app.lastStep()).toBeLessThan(steps);

  await app.goToLastStep();
  await page
    .getByRole("region", { name: "Why not?" })
    .getByRole("button", { name: /nontrivial/ })
    .click();
  await app.settle();
  expect(await app.lastStep()).toBe(steps);
});

test("the ledger's total is the threshold at which the verdict flips", async ({ app, page }) => {
  await app.openLesson("A loop too costly to copy");
  await app.goToLastStep();
  const total = Number(await page.locator(".decision[open] .ledger-total .amount").innerText());
  const terms = await page.locator(".decision[open] .ledger-body > .ledger-term .amount").allInnerTexts();
  const inSight = terms.map((term) => Number(term.replace("−", "-")));
  expect(inSight.reduce((sum, term) => sum + term)).toBe(total);

  for (const [threshold, loops] of [
    [total, 1],
    [total + 1, 2],
  ]) {
    await app.click("simple-loop-unswitch");
    await page.getByLabel("unswitch-threshold", { exact: true }).fill(String(threshold));
    // End goes to the last step of the run that is on screen, so the new run must have arrived.
    await app.press("Enter");
    await app.press("Escape");
    await app.goToLastStep();
    await app.press("f");
    await expect(page.locator(".loop")).toHaveCount(loops);
  }
});

test("a chosen function has the timeline to itself", async ({ app, page }) => {
  await app.paste(PLAIN_O0);
  await app.choosePreset("Unswitch plain");
  await page.getByRole("combobox", { name: "Function" }).selectOption("total");
  await app.openPreparation();
  await expect(page.locator(".story-function")).toContainText("@total");
  await expect(page.locator(".signature")).toContainText("@total");
  expect(await app.step()).toBeGreaterThan(1);
});

test("adaptors stand around their passes, and a reload keeps them", async ({ app, page }) => {
  const header = "; title: Bottom-up\n; pipeline: cgscc(inline,function(mem2reg,dce)),globaldce\n\n";
  await app.paste(`${header}define void @f() {\n  ret void\n}\n`);
  const pipeline = page.getByRole("navigation", { name: "Pipeline" }).getByRole("list").first();
  await expect(pipeline).toHaveText("cgscc(inlinefunction(mem2regdce))globaldce");
  await app.settle();
  await app.open(await app.share());
  await page.reload();
  await expect(pipeline).toHaveText("cgscc(inlinefunction(mem2regdce))globaldce");

  await app.click("dce");
  await app.click("Later");
  await expect(pipeline).toHaveText("cgscc(inlinefunction(mem2reg))globaldcecgscc(function(dce))");
});

test("only the pass of the step on screen is lit", async ({ app }) => {
  await app.paste(PLAIN_O0);
  await app.choosePreset("Unswitch plain");
  await app.openPreparation();
  await expect
    .poll(async () => {
      const fills = await app.passes.evaluateAll((chips) =>
        chips.map((it) => getComputedStyle(it).backgroundColor),
      );
      return fills.map((fill) => fill === fills[0]);
    })
    .toEqual([true, false, false, false, false, false]);
});
