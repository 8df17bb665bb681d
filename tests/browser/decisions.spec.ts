import { expect, test } from "./playground.ts";

for (const { example, step, option, verdicts } of [
  {
    example: "Each call has its own price",
    step: "Decide whether to inline",
    option: "inline-threshold",
    verdicts: ["leftAlone", "transformed"],
  },
  {
    example: "A loop too costly to copy",
    step: /Compute the cost/,
    option: "unswitch-threshold",
    verdicts: ["leftAlone", "transformed"],
  },
]) {
  test(`dragging ${option} flips the verdict while the slider stays under the pointer`, async ({
    app,
    page,
  }) => {
    await app.openLesson(example);
    await app.stepTo(step);
    const slider = page.getByRole("slider", { name: `Slide ${option}` });
    const card = page.locator(".decision", { has: slider });
    await expect(card).toHaveAttribute("data-verdict", verdicts[0]!);
    const [steps, first] = [await app.lastStep(), await slider.inputValue()];
    await slider.scrollIntoViewIfNeeded();
    const box = (await slider.boundingBox())!;

    await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
    await page.mouse.down();
    for (const end of [1, 0, 1]) {
      await page.mouse.move(box.x + box.width * end, box.y + box.height / 2, { steps: 5 });
      await app.settle();
      await expect(card).toHaveAttribute("data-verdict", verdicts[end]!);
      expect(Math.abs((await slider.boundingBox())!.y - box.y)).toBeLessThan(2);
    }
    await page.mouse.up();
    expect(await app.lastStep()).toBeGreaterThan(steps);

    await page.goBack();
    await expect(slider).toHaveValue(first);
    await expect(card).toHaveAttribute("data-verdict", verdicts[0]!);
  });
}

test("a call that narrowly loses has two ledgers, and wins by its slider or with one input less", async ({
  app,
  page,
}) => {
  await app.openLesson("A call that narrowly loses");
  const source = (await page.locator(".cm-line").allTextContents()).join("\n");
  await app.stepTo("Decide whether to inline");
  await expect(page.locator(".ledger-verdict")).toHaveText([/< 225$/, "37 > 35"]);
  await page.getByRole("slider", { name: "Slide outline-region-freq-percent" }).fill("70");
  await expect(page.locator(".decision[open]")).toHaveAttribute("data-verdict", "transformed");
  await app.click("Reset outline-region-freq-percent");
  await expect(page.locator(".decision[open]")).toHaveAttribute("data-verdict", "leftAlone");

  await app.press("e");
  await app.paste(source.replace("i32 %h)", "i32 %x)"));
  await app.stepTo("Decide whether to inline");
  await expect(page.locator(".ledger-verdict")).toHaveText([/< 225$/, "33 ≤ 35"]);
  await expect(page.locator(".decision[open]")).toHaveAttribute("data-verdict", "transformed");
});

test("hundreds of refusals are one line, below the successes", async ({ app, page }) => {
  await app.openLesson("An early return");
  const source = await page.locator(".cm-line").allTextContents();
  const unused = Array.from({ length: 300 }, (_, index) => `define void @f${index}() { ret void }`);
  await app.paste([...source, ...unused].join("\n"));
  await app.click(/^All decisions/);
  const all = page.getByRole("region", { name: "All decisions" });
  await expect(all.locator(".crowd")).toContainText("301 left alone");
  expect(await all.locator(".decision").count()).toBeLessThan(5);
  await expect(all.locator('.decision[data-verdict="transformed"]').last()).toBeInViewport();
  await all.locator(".crowd").click();
  await expect(all.getByRole("button", { name: /more decisions/ })).toBeVisible();
});

test("only a ledger that decides has a slider, and a percentage ends at 100", async ({ app, page }) => {
  await app.openLesson("A call that narrowly loses");
  await app.stepTo("Decide whether to inline");
  const slider = page.getByRole("slider", { name: "Slide outline-region-freq-percent" });
  await expect(slider).toHaveAttribute("max", "100");
  await expect(page.getByRole("slider", { name: /^Slide/ })).toHaveCount(1);
});

test("the last step of a pass that succeeds shows its result, and no refusal", async ({ app, page }) => {
  await app.goToLastStep();
  await expect(page.getByRole("region", { name: "Why not?" })).toBeHidden();
  await app.click(/^Why the pass stops here/);
  await expect(page.locator('.decision[data-verdict="leftAlone"]')).toHaveCount(2);

  // Beside the editor, the three functions do not fit.
  await page.setViewportSize({ width: 1280, height: 720 });
  await app.openLesson("Cold regions, from a profile");
  await app.goToLastStep();
  await app.press("e");
  expect(await app.blocksIn("poll")).toHaveLength(5);
  expect(await app.blocksIn("check.1.low")).toHaveLength(3);
  await expect(app.block("codeRepl.i")).toContainText("@check.1.low");
  await expect(app.block("mid.i")).toContainText("icmp sgt");
});
