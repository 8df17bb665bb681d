// No one's work is lost: drafts, attempts, and what Back and Undo bring back.

import { expect, linkToLesson, Playground, test } from "./playground.ts";

async function secondTab({ page }: Playground, address = `./${linkToLesson()}`) {
  const tab = new Playground(await page.context().newPage());
  await tab.open(address);
  return tab;
}

/** The comment on each stored draft's `define` line, newest first. */
function storedDrafts({ page }: Playground) {
  return page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([key]) => key.startsWith("stepopt.draft."))
      .map(([, record]) => JSON.parse(record))
      .sort((a, b) => b.savedAt - a.savedAt)
      .map(({ link }) => /^define.*?; (.*)$/m.exec(link.source)?.[1]),
  );
}

/** Two tabs that show one draft. */
async function twoTabs(app: Playground) {
  await app.typeAfter("define", " ; one");
  await expect.poll(() => storedDrafts(app)).toEqual(["one"]);
  const tab = await secondTab(app, "./");
  await tab.click("Bring it back");
  await expect(tab.editor).toContainText("; one");
  return tab;
}

/** Does all that makes a tab save: a step, a reload and another document. */
async function leave(tab: Playground) {
  await tab.click("Next step");
  await tab.page.reload();
  await tab.openExample("A near miss");
}

async function writeAttempt(app: Playground, text: string) {
  await app.click("Try it");
  await app.attempt.locator(".cm-line", { hasText: "define" }).click();
  await app.page.keyboard.press("End");
  await app.page.keyboard.insertText(text);
  await app.click("Back to the steps");
}

async function expectAttempt(app: Playground, text: string) {
  await app.click("Try it");
  await expect(app.attempt).toContainText(text);
  await app.click("Back to the steps");
}

test("leaving an idle tab does not save its stale text over an edit", async ({ app }) => {
  const idle = await twoTabs(app);
  await app.typeAfter("define", " two");
  await expect.poll(() => storedDrafts(app)).toEqual(["one two"]);
  await leave(idle);
  expect(await storedDrafts(idle)).toEqual(["one two"]);
});

test("leaving an idle tab does not bring a deleted draft back", async ({ app, page }) => {
  const idle = await twoTabs(app);
  page.once("dialog", (dialog) => void dialog.accept());
  await app.click("Drafts");
  await app.click("Delete this draft");
  await app.press("Escape");
  await expect.poll(() => storedDrafts(idle)).toEqual([]);
  await leave(idle);
  await leave(app);
  expect(await storedDrafts(idle)).toEqual([]);
  expect(await storedDrafts(app)).toEqual([]);
});

test("leaving an idle tab does not save its stale pipeline either", async ({ app }) => {
  const idle = await twoTabs(app);
  await app.click("Add a pass or use a preset");
  await app.click(/^gvn/);
  await idle.page.reload();
  await leave(idle);
  await idle.click("Bring it back");
  await expect(idle.passes).toHaveText(["simple-loop-unswitch", "gvn"]);
});

test("where two tabs edit one draft, both texts are kept", async ({ app }) => {
  const other = await twoTabs(app);
  await app.typeAfter("define", " here");
  await expect.poll(() => storedDrafts(other)).toEqual(["one here"]);
  await other.typeAfter("define", " there");
  await expect.poll(() => storedDrafts(app)).toEqual(["one there", "one here"]);
});

test("an attempt outlives an edit of the input, and is still found from the example", async ({
  app,
  page,
}) => {
  await writeAttempt(app, " ; my version");
  await app.typeAfter("ret void", " ; edited");
  await expectAttempt(app, "; my version");
  await page.reload();
  await expectAttempt(app, "; my version");

  await app.openLesson("From memory to SSA");
  await app.click("Try it");
  await expect(app.attempt).toContainText("@triangle");
  await app.click("Back to the steps");
  await app.openLesson("Unswitch a loop on a flag");
  await expectAttempt(app, "; my version");
});

test("an attempt outlives a profile and Back, with what was added in between", async ({ app, page }) => {
  await writeAttempt(app, " ; my version");
  await app.click("Run");
  await app.click("Use as profile");
  await expect(page.getByText("The profile is in the IR")).toBeVisible();
  await writeAttempt(app, ", improved");
  await page.goBack();
  await expect(app.editor).not.toContainText("!prof");
  await expectAttempt(app, "; my version, improved");
});

test("a second tab follows an attempt, and does not write an older one over it", async ({ app, page }) => {
  await writeAttempt(app, " ; one");
  const other = await secondTab(app);
  await other.click("Try it");
  await writeAttempt(app, " two");
  await expect(other.attempt).toContainText("; one two");
  await other.click("Back to the steps");
  await other.typeAfter("ret void", " ; edited");
  await other.page.reload();
  await page.reload();
  await expectAttempt(app, "; one two");
});

test("two tabs that type in one attempt each keep their own, and Start over leaves the other's", async ({
  app,
  page,
}) => {
  await app.click("Try it");
  const other = await secondTab(app);
  await other.click("Try it");
  const typeIn = async (tab: Playground, text: string) => {
    await tab.attempt.locator(".cm-line", { hasText: "define" }).click();
    await tab.press("End");
    await tab.page.keyboard.type(text);
  };
  await typeIn(app, " ; first tab");
  await expect(other.attempt).toContainText("; first tab");
  await other.click("Start over");
  await typeIn(other, " ; second tab");
  await expect(app.button("Versions")).toBeVisible();
  await expect(app.attempt).toContainText("; first tab");
  await expect(other.attempt).not.toContainText("; first tab");

  await page.reload();
  await app.click("Try it");
  await expect(app.attempt).toContainText("; second tab");
  await app.click("Versions");
  await app.click(/; first tab$/);
  await expect(app.attempt).toContainText("; first tab");
  await expect(other.attempt).toContainText("; second tab");
});

test("with the storage full, the page says so, and Back still finds the text and the attempt", async ({
  app,
  page,
}) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await app.typeAfter("ret void", " ; mine");
  await writeAttempt(app, " ; my version");
  await expect(page.getByRole("alert").filter({ hasText: "no room" })).toHaveCount(2);
  await app.openExample("From memory to SSA");
  await expect(app.button("Bring it back")).toBeHidden();
  await page.goBack();
  await expect(app.editor).toContainText("; mine");
  await expectAttempt(app, "; my version");
});

test("the user's text is brought back after two examples and a change of pipeline", async ({ app }) => {
  await app.typeAfter("define", " ; mine");
  await app.openExample("A near miss");
  await app.openExample("From memory to SSA");
  await app.choosePreset("Unswitch plain");
  await app.click("Bring it back");
  await expect(app.editor).toContainText("; mine");
  await expect(app.passes).toHaveText(["simple-loop-unswitch"]);
  await expect(app.button("Bring it back")).toBeHidden();
});

test("Undo does not reach into the last document, and still takes back typing and a paste", async ({
  app,
}) => {
  await app.typeAfter("define", " ; mine");
  await app.openLesson("From memory to SSA");
  await app.typeAfter("define", " ; typed");
  await app.press("ControlOrMeta+z", "ControlOrMeta+z", "ControlOrMeta+z");
  await expect(app.editor).not.toContainText("; typed");
  await expect(app.editor).toContainText("@triangle");

  await app.paste("define void @pasted() {\n  ret void\n}\n");
  await app.editor.focus();
  await app.press("ControlOrMeta+z");
  await expect(app.editor).toContainText("@triangle");
});

test("Back undoes one drag of a slider or one reset, in the option's field too", async ({ app, page }) => {
  await app.openLesson("A loop too costly to copy");
  await app.stepTo("Compute the cost");
  const slider = page.getByRole("slider", { name: "Slide unswitch-threshold" });
  const field = page.getByLabel("unswitch-threshold", { exact: true });
  const values = [await slider.inputValue()];
  for (const end of [0.9, 0.7]) {
    await slider.scrollIntoViewIfNeeded();
    const box = (await slider.boundingBox())!;
    await page.mouse.move(box.x + box.width * 0.8, box.y + box.height / 2);
    await page.mouse.down();
    await page.mouse.move(box.x + box.width * end, box.y + box.height / 2, { steps: 4 });
    await page.mouse.up();
    await app.settle();
    values.push(await slider.inputValue());
  }
  await app.click("Reset unswitch-threshold");
  values.push(await slider.inputValue());
  expect(new Set(values.slice(1)).size).toBe(3);

  await app.click("simple-loop-unswitch");
  await field.fill("12345");
  await app.press("Enter");
  for (const value of values.toReversed()) {
    await page.goBack();
    await expect(field).toBeHidden();
    await app.click("simple-loop-unswitch");
    await expect(field).toHaveValue(value);
    await expect(slider).toHaveValue(value);
  }
});

test("a pipeline that is typed into a header is offered by a button, which Back undoes", async ({
  app,
  page,
}) => {
  await app.paste("; title: Week 3\n; pipeline: dce\n\ndefine void @f() {\n  ret void\n}\n");
  await expect(app.passes).toHaveText(["dce"]);
  await app.settle();
  await expect(app.button("Use that pipeline")).toBeHidden();
  await app.typeAfter("; pipeline", ",gvn");
  await app.click("Use that pipeline");
  await expect(app.passes).toHaveText(["dce", "gvn"]);
  await expect(app.button("Use that pipeline")).toBeHidden();
  await page.goBack();
  await expect(app.passes).toHaveText(["dce"]);
  await expect(app.editor).toContainText("dce,gvn");
});
