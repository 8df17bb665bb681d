import { execFileSync } from "node:child_process";
import { findOnPath } from "../../scripts/shell.ts";
import { expect, linkTo, test } from "./playground.ts";

const PATHS = [
  ["simple-loop-unswitch", "unswitch-nontrivial-branch", '.block[data-mark="cloned"]'],
  ["partial-inliner", "partial-early-return", '.story h2:has-text("Inline the call")'],
  ["partial-inliner", "partial-cold-region", '.story h2:has-text("Inline the call")'],
  ["iroutliner", "outline-identical", '[data-function^="outlined_ir_func"]'],
];

for (const [pass, program, sign] of PATHS) {
  test(`a button leads from plain clang -O0 of ${program} to ${pass}'s work`, async ({ app, page }) => {
    test.skip(!process.env.CI && !findOnPath("clang-22"), "it needs clang-22");
    const file = new URL(`../programs/${program}.c`, import.meta.url).pathname;
    await app.open(`./?${linkTo({ source: "", stages: [{ pass }] })}`);
    await app.paste(execFileSync("clang-22", ["-O0", "-S", "-emit-llvm", "-o-", file], { encoding: "utf8" }));
    const whyNot = page.getByRole("region", { name: "Why not?" });
    await expect(whyNot).toContainText(/optnone|noinline/);
    await whyNot.locator(".remedy").first().click();
    await expect(app.title).toHaveText("Your IR");
    await page
      .locator(".segment", { hasText: pass })
      .locator(".rail")
      .click({ position: { x: 0, y: 5 } });
    await app.settle();
    await app.stepUntil(sign);
  });
}

test("a pass that does nothing leads with its reason, at the instruction", async ({ app, page }) => {
  await app.click("simple-loop-unswitch");
  await page.getByLabel("nontrivial", { exact: true }).uncheck();
  await app.press("Escape", "Home");
  await expect(page.getByRole("region", { name: "Why not?" })).toContainText("nontrivial");
  await expect(page.locator(".row[data-pointed-at]")).toContainText("br i1 %loud");
  await expect(app.button("Turn nontrivial on")).toBeVisible();
});

test("removing optnone is offered by itself, and then nothing that would not help", async ({ app, page }) => {
  await app.paste("define void @f() noinline optnone {\n  ret void\n}\n");
  const whyNot = page.getByRole("region", { name: "Why not?" });
  await expect(whyNot).toContainText("optnone");
  await app.click(/^Remove optnone/);
  await expect(whyNot).toContainText("has no loop");
  await expect(page.locator(".trying")).toHaveCount(0);
  await expect(page.locator(".remedy")).toHaveCount(0);
});
