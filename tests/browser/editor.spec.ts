import type { Worker } from "@playwright/test";
import { expect, PLAIN_O0, test } from "./playground.ts";

test("the graph follows the text as it is typed", async ({ app }) => {
  await app.typeAfter("call void @say", "\n%twice = mul i32 %i, 2");
  await expect(app.block("else")).toContainText("%twice = mul i32 %i, 2");
  await expect(app.editor.locator(".token-opcode", { hasText: "mul" })).toBeVisible();
});

test("an error is underlined and explained, and the last good graph stays, dimmed", async ({ app, page }) => {
  await app.typeAfter("%more = icmp", "ex");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText(
    /Line \d+, column \d+.*%nex.*%next/s,
  );
  await expect(app.editor.locator(".cm-lintRange-error")).toHaveText("%nex");
  await expect(app.block("latch")).toBeVisible();
  await expect(page.locator(".graph")).not.toHaveCSS("opacity", "1");

  await app.press("Backspace", "Backspace");
  await expect(app.editor.locator(".cm-lintRange-error")).toHaveCount(0);
  await expect(page.locator(".graph")).toHaveCSS("opacity", "1");
});

test("selecting a block marks its lines, and the cursor selects a block and its clones", async ({
  app,
  page,
}) => {
  await app.block("then").click();
  await expect(page.locator(".selected-line")).toHaveText(["then:", /@shout/, /br label %latch/]);

  await app.goToLastStep();
  await app.press("f");
  await app.editor.locator(".cm-line", { hasText: "%next = add" }).click();
  await expect(page.locator(".block[data-selected] .title")).toHaveCount(2);
  await expect(app.block("latch")).toHaveAttribute("data-selected");
  await expect(app.block("latch.us")).toHaveAttribute("data-selected");
});

test("the cursor brings up the function that it is in", async ({ app, page }) => {
  await app.paste(PLAIN_O0);
  await expect(page.locator(".signature")).toContainText("@square");
  await app.editor.locator(".cm-line", { hasText: "@total(" }).click();
  await expect(page.locator(".signature")).toContainText("@total");
});

test("an engine that dies is replaced, and the page carries on", async ({ app, page }) => {
  const [worker] = page.workers();
  await worker.evaluate(() => {
    setTimeout(() => {
      throw new Error("a fault in the worker");
    });
  });
  await expect.poll(() => page.workers().includes(worker)).toBe(false);

  await app.goToLastStep();
  await app.press("f");
  await expect(app.block("loop.us")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("restarted, and your text is safe");
  await expect(page.getByRole("list", { name: "Problems" })).toBeEmpty();
});

/** Makes the worker's next answer never come. */
const jam = (worker: Worker) =>
  worker.evaluate(() => {
    self.postMessage = () => {
      for (;;);
    };
  });

test("an edit cancels a job that is still running", async ({ app, page }) => {
  const [worker] = page.workers();
  await jam(worker);
  await app.editor.locator(".cm-line", { hasText: "define" }).click();
  await page.keyboard.press("End");
  await page.keyboard.type(" ; one, two", { delay: 30 });
  await app.settle();
  await expect.poll(() => page.workers().includes(worker)).toBe(false);
  await expect(page.getByRole("alert")).toBeHidden();
  await app.press("Escape", "End");
  await expect(app.block("loop.us")).toBeVisible();
});

test("an engine that hangs is replaced, and the text is still there", async ({ app, page }) => {
  await page.clock.install();
  await app.typeAfter("define", " ; mine");
  await page.keyboard.press("Escape");
  await page.clock.fastForward(1000);
  await jam(page.workers()[0]);
  await page.keyboard.press("End");
  await page.clock.fastForward(31_000);
  await expect(page.getByRole("alert")).toContainText("no answer in 30 seconds");
  await app.press("f");
  await expect(app.block("loop.us")).toBeVisible();
  await expect(app.editor).toContainText("; mine");
});

test("the last edit wins, however slow the run before it", async ({ app, page }) => {
  const large = Array.from(
    { length: 3000 },
    (_, index) => `define void @f${index}() {\n  ret void\n}\n`,
  ).join("");
  await app.editor.focus();
  for (const text of [large, "define void @last() {\n  ret void\n}\n"]) {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.press("ControlOrMeta+v");
  }
  await app.settle();
  await expect(page.locator(".signature")).toHaveText("define void @last()");
});

test("the reader's warning shows under the editor, and the graph is drawn all the same", async ({
  app,
  page,
}) => {
  await app.paste(
    'define void @f() !dbg !1 {\n  ret void\n}\n!llvm.dbg.cu = !{!0}\n!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)\n!1 = distinct !DISubprogram(name: "f", unit: !0)\n!2 = !DIFile(filename: "f.c", directory: "")\n',
  );
  await expect(page.getByRole("list", { name: "Problems" })).toContainText(/debug info/i);
  await expect(page.locator(".stage")).toHaveAttribute("data-stale", "false");
  await expect(page.locator(".signature")).toContainText("@f");
});

test("an error is not lost behind a hidden editor", async ({ app, page }) => {
  await app.typeAfter("%more = icmp", "ex");
  await app.click("Hide the editor");
  await expect(page.getByRole("alert")).toContainText("%nex");
  await app.click("Open the editor");
  await expect(app.editor).toBeVisible();
});

test("an operand that is missing at a line's end is reported on that line", async ({ app, page }) => {
  await app.paste("define i32 @f(i32 %a) {\n  %x = add i32 %a,\n  %y = mul i32 %a, 2\n  ret i32 %y\n}");
  const problems = page.getByRole("list", { name: "Problems" });
  await expect(problems).toContainText(/Line 2, .*expected a value, but found the end of the line/);
});
