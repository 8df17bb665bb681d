// What a class must see is in sight at 1280×720, without scrolling.

import { expect, expectInSight, linkTo, test } from "./playground.ts";

test.use({ viewport: { width: 1280, height: 720 } });

test("a ledger's total, limit and slider are in sight", async ({ app, page }) => {
  for (const [example, step] of [
    ["A loop too costly to copy", "Compute the cost"],
    ["A call that narrowly loses", "Decide whether to inline"],
    ["An early return", "Decide whether to inline"],
  ] as const) {
    await app.openLesson(example);
    await app.stepTo(step);
    await expect(page.locator(".option-slider").first()).toBeVisible();
    await expect(page.getByRole("region", { name: "Check" })).toHaveAttribute("aria-busy", "false");
    await expectInSight(
      page.locator(".story h2, .ledger-head, .ledger-total, .ledger-limit, .option-slider input"),
    );
  }
});

test("the header keeps to one line with four passes, and with six", async ({ app, page }) => {
  const height = async () => (await page.locator(".header").boundingBox())!.height;
  const oneLine = await height();
  await app.openLesson("Straight from clang -O0");
  expect(await height()).toBe(oneLine);
  await app.choosePreset("Unswitch plain clang");
  await expect(app.passes).toHaveCount(6);
  expect(await height()).toBe(oneLine);
  await expectInSight(page.locator(".header > button, .chip"));
});

test("with Run open, the whole toolbar is in sight", async ({ app, page }) => {
  await app.openLesson("A near miss");
  await app.goToLastStep();
  await app.press("r", "1");
  await expect(app.button("Aligned")).toBeVisible();
  await expectInSight(page.locator(".viewer-bar :is(button, select):visible"));
});

test("aligned regions with long lines fit beside the Run panel", async ({ app, page }) => {
  const call = "call void @record_a_measurement(i32 %temperature, i32 %atmospheric_pressure, i32 %humidity)";
  const define = (name: string) =>
    `define void @${name}(i32 %temperature, i32 %atmospheric_pressure, i32 %humidity) {
${`${call}\n`.repeat(3)}ret void
}`;
  const source = `${define("north")}\n${define("south")}\ndeclare void @record_a_measurement(i32, i32, i32)`;
  await app.open(linkTo({ source, stages: [{ pass: "iroutliner", options: {} }] }));
  await app.press("r");
  await app.stepUntil(".aligned");
  expect(await page.locator(".aligned").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});

test("the offer of a header's pipeline fits the editor", async ({ app, page }) => {
  await app.editor.focus();
  await app.press("ControlOrMeta+Home");
  await page.keyboard.type("; pipeline: dce\n");
  await expect(app.button("Use that pipeline")).toBeVisible();
  await expectInSight(page.locator(".editor .banner > *"));
  await app.click("Use that pipeline");
  await expect(app.title).toHaveText("Nothing to do");
});
