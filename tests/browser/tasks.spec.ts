// From a task's link to a handed-in link, and from there to the teacher's table.

import AxeBuilder from "@axe-core/playwright";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readAnswers } from "../../scripts/task-answers.ts";
import { expect, expectInSight, linkIn, linkTo, Playground, test } from "./playground.ts";

const taskFile = (name: string) => readFileSync(`tasks/${name}.ll`, "utf8");
const linkToTask = (name: string) => `./${linkTo({ source: taskFile(name), stages: [] })}`;
const answersTo = (name: string) => readAnswers(`${name}.ll`).map(({ text }) => text);

const editorOf = (app: Playground) => app.page.getByRole("textbox", { name: "Your answer" });
const verdictOf = (app: Playground) => app.page.getByRole("region", { name: "Verdict" });
const rowsOf = (app: Playground) => app.page.getByRole("table", { name: "Grades" }).locator("tbody tr");

async function answer(app: Playground, text: string) {
  await app.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.paste(text, editorOf(app));
}

async function openTask(app: Playground, title: string) {
  await app.click("Tasks");
  await app.click(new RegExp(`^${title}`));
  await expect(editorOf(app)).toBeVisible();
}

async function copyLink(app: Playground, menu: string, label: string) {
  await app.click(menu);
  const address = await app.page.getByLabel(label).inputValue();
  await app.press("Escape");
  return address;
}

function writeFolder(folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Drops a real folder, as from a file manager. */
async function drop(app: Playground, folder: string) {
  const browser = await app.page.context().newCDPSession(app.page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", { type, x: 640, y: 400, data });
}

async function saved(app: Playground, button: string | RegExp) {
  const [file] = await Promise.all([app.page.waitForEvent("download"), app.click(button)]);
  return readFileSync(await file.path(), "utf8");
}

test("a student hands in, and the teacher's table is the command's", async ({
  stranger,
  page,
  requests,
}, info) => {
  const [right, wrong] = answersTo("06a-hoist-a-load");
  const student = await stranger(linkToTask("06a-hoist-a-load"));
  await expect(verdictOf(student)).toContainText("Not begun");
  await expect(verdictOf(student)).toContainText("executed(load) <= 11 (it is 20)");
  await answer(student, wrong);
  await expect(verdictOf(student)).toContainText("has undefined behavior");
  const wrongLink = await copyLink(student, "Hand in", "Link to your answer");
  await answer(student, right);
  await expect(verdictOf(student)).toContainText("Solved");
  const rightLink = await copyLink(student, "Hand in", "Link to your answer");
  expect(linkIn(await copyLink(student, "Share", "Link to this task")).answer).toBeNull();
  await student.click("Hand in");
  const file = await saved(student, "Save answer.ll");

  const teacher = new Playground(page);
  await teacher.open(linkToTask("06a-hoist-a-load"));
  const folder = writeFolder(info.outputPath("class"), {
    "ada/link.txt": `Mine: ${rightLink}`,
    "ben.txt": wrongLink,
    "=cy.ll": file,
    "di.ll": "<img src=x>",
    "photo.png": "",
    ".DS_Store": "",
  });
  await drop(teacher, folder);
  await expect(rowsOf(teacher)).toHaveText([
    /=cy.ll pass1 of 1/,
    /ada\/link.txt pass/,
    /ben.txt wrong/,
    /di.ll unreadable/,
  ]);
  await teacher.settle();
  await expect(page.getByText(/^Skipped.*: photo.png$/)).toBeVisible();
  const command = execFileSync("node", ["lib/grade-command.js", "tasks/06a-hoist-a-load.ll", folder], {
    stdio: "pipe",
  });
  expect(await saved(teacher, "Save as CSV")).toBe(`\uFEFF${command}`);

  await teacher.click("ben.txt");
  await expectInSight(page.locator(".counterexample dl"));
  await expect(page.getByRole("textbox", { name: "%n", exact: true })).toHaveValue("0");
  await page.goBack();
  await expect(rowsOf(teacher)).toHaveCount(4);
  await teacher.click("Close");
  await expect(verdictOf(teacher)).toContainText("Not begun");
  await drop(teacher, join(folder, "=cy.ll"));
  await expect(verdictOf(teacher)).toContainText("Solved");
  expect(requests.filter((address) => address.includes("/sandbox/"))).toEqual([]);
});

test("an answer outlives a reload and a handed-in link, and the gallery remembers it", async ({
  welcome,
  requests,
  context,
}) => {
  expect(requests.filter((address) => /\/(tasks|sandbox)\//.test(address))).toEqual([]);
  const [right, wrong] = answersTo("01b-identities");
  await openTask(welcome, "Algebraic identities");
  await answer(welcome, right);
  await expect(verdictOf(welcome)).toContainText("Solved");
  await expect(welcome.title).toHaveText("Apply a rule");
  await welcome.page.reload();
  await expect(verdictOf(welcome)).toContainText("Solved");

  const other = new Playground(await context.newPage());
  const { source } = linkIn(await copyLink(welcome, "Share", "Link to this task"));
  await other.open(`./${linkTo({ source, stages: [], answer: wrong })}`);
  await expect(verdictOf(other)).toContainText("Line 5 is wrong: with i8 %x = 1");
  await other.click("Open my own");
  await expect(verdictOf(other)).toContainText("Solved");
  await other.click("Tasks");
  await expect(other.button(/^Algebraic identities solved/)).toBeVisible();
  await expect(other.page.getByText(/You have solved 1 of/)).toBeVisible();
  await expectInSight(other.page.locator(".task-gallery .menu-item"));
});

test("a script has steps, completion, a console, and its faults in their places", async ({
  welcome: app,
}) => {
  const [right] = answersTo("02b-live-variables");
  await openTask(app, "Live variables");
  await answer(app, right.replace("fact.delete(inst.writes);", ""));
  await expect(app.title).toHaveText("Your facts part from the reference");
  await expect(app.block("if.then")).toBeVisible();
  await expect(app.page.locator(".block", { hasText: "expected" })).toHaveCount(1);

  await answer(app, right.replace("inst.reads", "inst.read"));
  await expect(app.page.getByRole("list", { name: "Problems" })).toContainText("Line 12");
  await answer(app, right.replace("return fact;", 'console.log("<b>", block); return fact;'));
  await expect(app.page.getByRole("log")).toContainText("<b> %while.end");
  await expect(verdictOf(app)).toContainText("Solved");
  await app.press("Home", "ArrowRight", "ArrowRight");
  await expect(app.page.locator(".story")).toContainText("in[while.end] = transfer(while.end, ∅) = {s}");
  await app.stepTo("Reach the fixed point");
  await expect(app.page.getByRole("table", { name: "All visits" })).toBeVisible();

  await app.typeAfter("fact.delete", " inst.isP", editorOf(app));
  await expect(app.page.getByRole("option")).toHaveText(["isPartialboolean"]);
  for (const theme of ["Use the dark theme", "Use the light theme"]) {
    await app.click(theme);
    expect((await new AxeBuilder({ page: app.page }).analyze()).violations).toEqual([]);
  }
});

test("scripts without an end are stopped, and the page goes on, offline too", async ({
  welcome: app,
  context,
}) => {
  const [right, unwidened] = answersTo("04b-intervals");
  await openTask(app, "Intervals");
  for (const [script, words] of [
    ["for (;;);", "used up its steps"],
    ["const all = []; for (;;) all.push(new ArrayBuffer(1e6));", "more than 32 MiB"],
    ["function again() { again(); } again();", "nested too deeply"],
  ]) {
    await answer(app, `${script}\n${right}`);
    await expect(verdictOf(app)).toContainText(words);
  }
  await answer(app, unwidened);
  await expect(app.title).toHaveText("The analysis does not converge");
  await answer(app, right);
  await app.press("Home");
  await app.stepUntil(".story:has-text('which widening makes')");

  await expect
    .poll(() => app.page.evaluate(async () => Boolean(await caches.match("./sandbox/kept"))))
    .toBe(true);
  await context.setOffline(true);
  await app.page.reload();
  await expect(verdictOf(app)).toContainText("Solved");
});

test("a teacher makes a task, tries it, and shares it without the solution", async ({
  welcome: app,
  stranger,
}, info) => {
  const [solution, mistaken] = answersTo("04a-signs");
  await app.click("Tasks");
  await app.click("An analysis");
  await app.typeAfter("goal: facts", "s");
  await expect(app.page.getByRole("list", { name: "Problems" })).toContainText("Line 4");
  for (let count = 0; count < "live-variabless".length; count++) await app.page.keyboard.press("Backspace");
  await app.page.keyboard.type("reference");
  await expect(app.page.getByText("No facts are recorded")).toBeVisible();
  await app.click("Try it as a student");
  await answer(app, solution);
  await app.click("Record my facts as the reference");
  await expect(verdictOf(app)).toContainText("Solved");

  const address = await copyLink(app, "Share", "Link to this task");
  expect(JSON.stringify(linkIn(address))).not.toContain("evaluate");
  const student = await stranger(address);
  await expect(verdictOf(student)).toContainText("Not begun");
  await answer(student, solution);
  await expect(verdictOf(student)).toContainText("Solved");
  await student.click("Tasks");
  await expect(student.button(/^My task solved/)).toBeVisible();

  const folder = writeFolder(info.outputPath("class"), { "a.js": solution, "b.js": mistaken });
  await app.click("For teachers");
  const picking = app.page.waitForEvent("filechooser");
  await app.click(/^Grade a folder/);
  await (await picking).setFiles(folder);
  await expect(rowsOf(app)).toHaveText([/a.js pass/, /b.js pass/]);
  const unseen = taskFile("04a-signs").replace(/^;.*\n/gm, "");
  const more = writeFolder(info.outputPath("more"), { "unseen.ll": unseen, "own.js": solution });
  const adding = app.page.waitForEvent("filechooser");
  await app.click("Unseen programs");
  await (await adding).setFiles(["unseen.ll", "own.js"].map((name) => join(more, name)));
  await expect(rowsOf(app)).toHaveText([/a.js pass2 of 2/, /b.js wrong.*On unseen.ll/]);
  await app.click("b.js");
  await expect(app.page.locator(".story")).toContainText("In @signs");
  await app.click("Share");
  await expect(app.page.getByText("Students are not to see this program")).toBeVisible();
  await app.press("Escape");
  await app.click("The class");
  await expect(rowsOf(app)).toHaveCount(2);
});

test("a lesson whose goal is prose still shows its steps", async ({ page }) => {
  const app = new Playground(page);
  const source = "; goal: See dead code go.\ndefine void @f() {\n  %x = add i32 1, 2\n  ret void\n}\n";
  await app.open(`./${linkTo({ source, stages: [{ pass: "dce" }] })}`);
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("Line 1");
  await app.stepTo("Remove a dead instruction");
});

test("Try it gives no tick to a copy that is still the input", async ({ app }) => {
  await app.click("Try it");
  await app.typeAfter("define", " ; a comment", app.attempt);
  await expect(app.page.getByRole("region", { name: "Check" })).toContainText("Nothing has changed yet");
});
