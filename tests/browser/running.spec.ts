import { expect, linkTo, type Playground, test } from "./playground.ts";

const panel = (app: Playground) => app.page.getByRole("region", { name: "Run", exact: true });
const check = (app: Playground) => app.page.getByRole("region", { name: "Check", exact: true });
const row = (app: Playground, name: string) => app.page.locator(`.measurements .${name} td`);
const argument = (app: Playground, name: string) => app.page.getByLabel(name, { exact: true });

async function retype(app: Playground, line: string, text: string) {
  await app.attempt.locator(".cm-line", { hasText: line }).first().click();
  await app.page.keyboard.press("End");
  await app.page.keyboard.press("Shift+Home");
  await app.page.keyboard.insertText(text);
}

const RARE = `; Only a profile tells that %odd is rare.
define void @main() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @handle(i32 %i)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 1000
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
define void @handle(i32 %x) {
entry:
  call void @note(i32 %x)
  %rare = icmp eq i32 %x, 13
  br i1 %rare, label %odd, label %done
odd:
  call void @note(i32 1)
  call void @note(i32 2)
  call void @note(i32 3)
  br label %done
done:
  call void @note(i32 0)
  br label %end
end:
  ret void
}
declare void @note(i32)
`;

test("the Run panel counts the input and the step, on the arguments that are typed", async ({ app }) => {
  await app.goToLastStep();
  await app.press("r");
  await expect(panel(app)).toContainText("The branch on %loud ran 100 times; now it runs once.");
  await expect(row(app, "branches")).toHaveText(["200", "▼101"]);
  await expect(app.block("then.us")).toContainText("100×");

  await argument(app, "%n").fill("7");
  await argument(app, "%loud").fill("false");
  await expect(panel(app).locator("pre")).toHaveText("@say()  ×7");
  await expect(app.block("else")).toContainText("7×");

  await argument(app, "%n").fill("seven");
  await expect(panel(app).getByRole("alert")).toHaveText("expected a whole number, not seven");
  await argument(app, "%n").fill("poison");
  await expect(panel(app)).toContainText("branches on poison");

  await app.click("Close the Run panel");
  await expect(app.block("else")).not.toContainText("×");
});

test("side by side, each picture has the counts of its own step", async ({ app }) => {
  await app.goToLastStep();
  await app.press("r", "2");
  await expect(row(app, "branches")).toHaveCount(2);
  const entered = () => app.block("entry.split.us").filter({ hasText: "1×" });
  await expect(entered()).toHaveCount(2);
  await app.press("Home");
  await app.stepUntil('.block[data-name="loop.us"]');
  await expect(app.block("loop").filter({ hasText: "100×" })).toHaveCount(2);
  await expect(app.block("loop.us")).toContainText("0×");
});

test("the path is walked block by block, with its values", async ({ app }) => {
  await app.press("r");
  await app.click("Walk the path");
  await expect(app.page.getByRole("slider", { name: "Place on the path" })).toBeFocused();
  await app.press("ArrowRight", "ArrowRight", "ArrowRight");
  await expect(app.block("latch")).toHaveAttribute("data-selected");
  await expect(panel(app).locator("[data-new]")).toHaveText(["%next1", "%moretrue"]);
  expect(await app.step()).toBe(0);
  await app.click("Stop walking");
  await expect(app.page.locator(".block[data-selected]")).toHaveCount(0);
});

test("each step is tested without being asked", async ({ app }) => {
  await app.stepUntil('.block[data-name="loop.us"]');
  await expect(check(app)).toContainText(
    /This step.*Tested @count: same on \d+ inputs, covering \d+ of \d+ blocks/,
  );
  await app.goToLastStep();
  await expect(check(app)).toContainText(/All steps so far.*covering 12 of 12 blocks/);
});

test("an endless run ends with a message, and stepping does not wait for it", async ({ app }) => {
  await app.paste(`define void @spin(i1 noundef %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %a, label %b
a:
  br label %loop
b:
  br label %loop
}`);
  await app.press("r", "End");
  await expect(app.page.locator(".stage")).toHaveAttribute("data-step", String(await app.lastStep()));
  await expect(panel(app).getByRole("progressbar")).toBeVisible();
  await expect(panel(app)).toContainText("is still running after 30,000,000 instructions", {
    timeout: 60_000,
  });
  await expect(check(app)).toContainText("cannot tell");
});

test("a wrong attempt gets a counterexample and a diff, and outlives a reload", async ({ app }) => {
  await app.click("Try it");
  await expect(row(app, "branches")).toHaveText(["200", "▼101", "200"]);
  await retype(app, "br i1 %loud", "br i1 %loud, label %else, label %then");
  await expect(check(app)).toContainText("@count(%n = 0, %loud = false)");
  await expect(check(app).locator("dd")).toHaveText(["calls @say()", "calls @shout()"]);
  await expect(app.page.locator('.block[data-mark="changed"]')).toHaveAttribute("data-name", "loop");
  await app.click("Run this input");
  await expect(argument(app, "%n")).toHaveValue("0");
  await expect(app.page.locator(".outputs pre")).toHaveText(["@say()", "@shout()"]);
  await app.click("the pass’s result");
  await expect(app.block("loop.us")).toHaveAttribute("data-mark", "removed");

  await app.page.reload();
  await expect(app.editor).toContainText("br i1 %loud, label %then, label %else");
  await app.click("Try it");
  await expect(check(app)).toContainText("differs");
  await retype(app, "br i1 %loud", "br i1 %loud, label %nowhere, label %then");
  await expect(app.page.getByRole("list", { name: "Problems" })).toContainText("%nowhere");
  await expect(app.page.locator(".stage")).toHaveAttribute("data-stale", "true");
  await app.click("Start over");
  await retype(app, "%next = add", "%next = sub i32 %i, -1");
  await expect(check(app)).toContainText("Tested @count: same on");
});

test("a wrong edit of an internal function is not green, however many functions there are", async ({
  app,
}) => {
  const others = Array.from({ length: 10 }, (_, n) => `define i32 @other${n}() {\n  ret i32 ${n}\n}`);
  await app.paste(`define internal i32 @helper(i32 noundef %x) {
entry:
  %big = icmp sgt i32 %x, 9
  br i1 %big, label %twice, label %once
twice:
  %y = mul i32 %x, 2
  ret i32 %y
once:
  ret i32 %x
}
define i32 @caller() {
  %r = call i32 @helper(i32 3)
  ret i32 %r
}
${others.join("\n")}`);
  await app.click("Try it");
  await retype(app, "%y = mul", "%y = mul i32 %x, 3");
  await expect(check(app).locator('[data-agreement="differs"]')).toContainText("@helper(%x = 10)");
  await retype(app, "%y = mul", "%y = shl i32 %x, 1");
  await expect(check(app)).toContainText("Tested @helper: same on");
  await expect(check(app).locator('.finding:not([data-agreement="same"])')).toHaveCount(0);
});

test("a counterexample runs again with what its declared functions did", async ({ app }) => {
  await app.paste(`@g = external global i32
declare void @tick()
define i32 @f() {
  store i32 1, ptr @g
  call void @tick()
  %v = load i32, ptr @g
  ret i32 %v
}`);
  await app.click("Try it");
  await retype(app, "ret i32 %v", "ret i32 1");
  await expect(check(app)).toContainText("@f() with @tick() setting @g to 0");
  await expect(row(app, "result")).toHaveText(["1", "1", "1"]);
  await app.click("Run this input");
  await expect(row(app, "result")).toHaveText(["0", "0", "≠ 1"]);
});

test("a paste in Alive2's form is a comparison", async ({ app }) => {
  const rewrite = (body: string): string =>
    `define i8 @src(i8 %x) {\n  %r = sdiv i8 %x, 2\n  ret i8 %r\n}\ndefine i8 @tgt(i8 %x) {\n  %r = ${body}\n  ret i8 %r\n}`;
  await app.paste(rewrite("ashr i8 %x, 1"));
  await expect(check(app)).toContainText("@src(%x = -1)");
  await expect(check(app).locator("dd")).toHaveText(["returns 0", "returns -1"]);
});

test("one click makes a profile, with which a cold region is outlined", async ({ app }) => {
  await app.openLesson("Cold regions");
  await app.paste(RARE);
  expect(await app.lastStep()).toBe(0);
  await app.press("r");
  await app.click("Use as profile");
  await expect(panel(app)).toContainText("The profile is in the IR");
  await expect(app.page.getByLabel("Function", { exact: true })).toContainText("@handle.1.odd");
  await app.press("e");
  await expect(app.editor).toContainText("; Only a profile tells");
  await expect(app.editor).toContainText("label %done, !prof");
  await app.page.goBack();
  await expect(app.editor).not.toContainText("!prof");
});

test("the weights of an edge are edited in the graph", async ({ app }) => {
  await app.press("h");
  await app.page.locator(".edge text", { hasText: "true 50%" }).click();
  await argument(app, "true → %then").fill("1");
  await argument(app, "false → %else").fill("3");
  await app.press("Enter");
  await expect(app.editor).toContainText("label %else, !prof !0");
  await app.page.locator(".edge text", { hasText: "true 25%" }).click();
  await app.click("Remove");
  await expect(app.editor).not.toContainText("!prof");
  await expect(app.editor).not.toContainText("branch_weights");
});

const DOUBLING = `define void @double(ptr %a) {
  %second = getelementptr i32, ptr %a, i64 1
  %old = load i32, ptr %second
  %unused = add i32 %old, 1
  %new = shl i32 %old, 1
  store i32 %new, ptr %second
  ret void
}`;

test("a run shows what it leaves in memory, before and after the pass", async ({ app, page }) => {
  await app.open(linkTo({ source: DOUBLING, stages: [{ pass: "dce", options: {} }] }));
  await app.goToLastStep();
  await app.press("r");
  await page.getByLabel("%a").fill("[5, 21, 7]");
  const memory = page.getByRole("region", { name: "Memory afterwards" });
  await expect(memory.locator("tbody tr > *")).toHaveText(["%a[1]", "21", "42", "42"]);
  await expect(memory).toContainText("the same");
});

test("a counterexample runs @src beside @tgt, and shows the memory that differs", async ({ app, page }) => {
  const source = DOUBLING.replace("double", "src") + DOUBLING.replace("double", "tgt").replace("shl", "ashr");
  await app.paste(source);
  await app.click("Run this input");
  const memory = page.getByRole("region", { name: "Memory afterwards" });
  await expect(memory.locator("thead th")).toHaveText(["Was", "@src", "@tgt"]);
  await expect(memory.locator("tbody tr").first()).toContainText(/^%a\[1\].*≠/);
});

test("an endless loop shows its progress, and can be stopped and given other arguments", async ({
  app,
  page,
}) => {
  await app.paste(`define i64 @spin(i64 %step) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %loop ]
  %next = add i64 %i, %step
  %done = icmp eq i64 %next, 101
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %next
}`);
  await app.press("r");
  await page.getByLabel("%step").fill("0");
  await app.button("Stop").click();
  await expect(panel(app)).toContainText(/Stopped at [\d,]+ of at most 30,000,000 instructions/);
  const stoppedAt = Number(await panel(app).getByRole("progressbar").getAttribute("value"));
  await app.button("Go on").click();
  await expect(panel(app)).not.toContainText(` ${stoppedAt.toLocaleString("en")} of at most`);
  await page.getByLabel("%step").fill("1");
  await expect(panel(app).locator(".result")).toContainText("101");
  await expect(panel(app).getByRole("progressbar")).toBeHidden();
});

test("heat marks what it works out from a profile as an estimate", async ({ app, page }) => {
  await app.openLesson("Cold regions, from a profile");
  await app.chooseOverlay("Heat");
  await expect(app.block("low").first()).toContainText("≈");
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("estimated runs");
});
