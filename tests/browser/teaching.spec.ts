import { expect, expectInSight, linkTo, linkToLesson, test } from "./playground.ts";

const LESSON = `; title: Week 3
; pipeline: dce
; watch: Two go.
; note 1: Ask <b>why</b> first.
; note 9: Never reached.

define i32 @f(i32 %x) {
entry:
  %a = add i32 %x, 1
  ret i32 %x
}
`;

test("the gallery is searched, and Enter opens the first example found", async ({ app, page }) => {
  await app.click("Examples");
  expect(await page.locator(".examples .menu-item").count()).toBeGreaterThanOrEqual(30);
  await page.getByLabel("Search the examples").fill("ACCUMULATOR recursion");
  await expect(page.locator(".examples .menu-item")).toHaveCount(1);
  await app.press("Enter");
  await expect(app.title).toHaveText("Recursion becomes a loop");
  await app.typeAfter("return", " // edited", app.cEditor);
  await expect(page.locator(".note")).toContainText("Try this.");
});

test("a teacher's lesson brings its pipeline and notes, and a link keeps them", async ({
  app,
  page,
  stranger,
}) => {
  await app.paste(LESSON);
  await expect(app.passes).toHaveText(["dce"]);
  await expect(app.title).toHaveText("Week 3");
  await expect(page.locator(".note")).toContainText(
    "For step 9, which this run does not have: Never reached.",
  );
  await app.click("Next step");
  const student = await stranger(await app.share());
  await expect(student.page.locator(".note")).toHaveText("Note. Ask <b>why</b> first.");
});

test("in predict mode a step stays hidden until it has been predicted", async ({ app, page, stranger }) => {
  await app.click("Predict each step");
  const student = await stranger(await app.share());
  await expect(student.button("Next step")).toBeDisabled();
  await app.press("ArrowRight", "End", "]", "p");
  expect(await app.step()).toBe(0);

  const prediction = page.getByRole("region", { name: "Prediction" });
  await expect(prediction).toContainText("Which block");
  await app
    .block("exit")
    .locator(".title-strip")
    .click({ position: { x: 10, y: 10 } });
  await expect(prediction).toContainText("Not quite. You said: %exit. It was: %loop");
  expect(await app.step()).toBe(1);
  await expect(page.getByText("All decisions")).toBeHidden();
  await app.click("Transform it");
  await expect(prediction).toContainText("Right: Transform it");
  await app.press("Home", "ArrowRight", "ArrowRight", "ArrowRight");
  expect(await app.step()).toBe(2);
});

test("a presentation has larger type, and obeys a clicker", async ({ app, page }) => {
  const usual = await page.locator(".story-text").evaluate((it) => parseFloat(getComputedStyle(it).fontSize));
  await app.click("Present");
  await expect(app.editor).toBeHidden();
  expect(
    await page.locator(".story-text").evaluate((it) => parseFloat(getComputedStyle(it).fontSize)),
  ).toBeGreaterThan(usual * 1.3);
  await app.press("PageDown", "ArrowDown", "PageDown", "PageUp");
  await expect(page.getByRole("navigation")).toContainText("2 / ");
  await app.press("b");
  await expect(app.title).toBeHidden();
  await app.press(".", "Escape");
  expect(await app.step()).toBe(2);
  await expect(app.editor).toContainText("@count");
});

test("the snippet embeds the step in another page, and leaves that page alone", async ({
  app,
  page,
  faults,
}) => {
  await app.press("ArrowRight");
  const title = await app.title.innerText();
  await app.click("Share");
  const snippet = await page.getByLabel("Embed in a page").inputValue();
  expect(await page.getByLabel("Markdown").inputValue()).toMatch(/^\[stepopt: Unswitch.*\]\(<http.*#v1\./);
  const blog = "http://127.0.0.1:4720/blog";
  await page.context().grantPermissions(["local-network-access"]);
  await page.route(blog, (route) =>
    route.fulfill({ contentType: "text/html", body: `${snippet}<p style="height: 3000px">` }),
  );
  await page.goto(blog);
  expect(faults.splice(0)).toEqual([`asked for ${blog}`]);
  const entries = await page.evaluate(() => history.length);

  const guest = page.frameLocator("iframe");
  await expect(guest.locator(".story h2")).toHaveText(title);
  await guest.getByRole("button", { name: "Next step" }).click();
  await expect(guest.getByRole("navigation")).toContainText("2 / ");
  await expect(guest.getByRole("link", { name: "Open in stepopt" })).toHaveAttribute(
    "href",
    /compilers\/#v1/,
  );
  await guest.locator(".graph").hover();
  await page.mouse.wheel(0, 200);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test("blocks and loops fold, by the mouse and by the keyboard", async ({ app, page }) => {
  await page.locator(".loop text").click();
  await expect(app.block("loop")).toContainText("4 blocks");
  await expect(app.block("latch")).toBeHidden();
  await app.block("loop").click();
  await app.block("latch").locator(".fold-handle").click();
  await expect(app.block("latch")).toHaveText("latch: …");

  await app.press("/");
  await app.button("Fold %latch").focus();
  await app.press("Enter");
  await expect(app.block("latch")).toContainText("icmp");
});

test("a large function opens on a neighbourhood, which a search moves", async ({ app, page }) => {
  const blocks = Array.from(
    { length: 1000 },
    (_, at) => `b${at}:\n  %v${at} = add i32 %x, 1\n  br label %b${at + 1}\n`,
  );
  const source = `define void @_ZN5shape4areaEi(i32 %x) {\n${blocks.join("")}b1000:\n  ret void\n}\n`;
  await app.open(`./?${linkTo({ source, stages: [] })}`);
  await expect(page.locator(".signature")).toContainText("@shape::area");
  await app.press("/");
  await page.getByLabel("Find a function").fill("%v777");
  await app.click(/^%v777/);
  await expect(app.block("b777")).toBeInViewport();
  await app.click("Show all 1,001 blocks");
  await expect(app.block("b777")).toBeInViewport();
  await app.click("Details");
  await app.press("/");
  await page.getByLabel("Find a function").fill("area");
  await expect(app.button(/^@shape::area/)).toBeVisible();
});

test("opening an example says that the user's text can be brought back", async ({ app }) => {
  await app.typeAfter("define", " ; mine");
  await app.openExample("A near miss");
  await app.click("Bring it back");
  await expect(app.editor).toContainText("; mine");
});

test("while presenting in predict mode, the clicker gives the answer and moves on", async ({ app, page }) => {
  await app.press("q", "s");
  const prediction = page.getByRole("region", { name: "Prediction" });
  await expect(prediction).toContainText("Which block");
  await app.press("PageDown");
  await expect(prediction).toContainText("It was: loop");
  await app.press("ArrowDown", "Space");
  await expect(page.getByRole("navigation")).toContainText("3 / ");

  await page.setViewportSize({ width: 1280, height: 720 });
  await app.press("PageDown");
  await expect(prediction.getByRole("button", { name: "latch.us" })).toBeVisible();
  await expectInSight(prediction.getByRole("button"));
});

test("on a phone and in an embed, the question and its choices are in sight", async ({ app, page }) => {
  for (const [address, width, height] of [
    ["?predict", 390, 700],
    ["?predict&embed", 390, 480],
    ["?predict&embed", 800, 360],
  ] as const) {
    await page.setViewportSize({ width, height });
    await app.open(address + linkToLesson());
    const prediction = page.getByRole("region", { name: "Prediction" });
    await expect(prediction).toContainText("Which block");
    await expectInSight(prediction.locator("p, button"));
  }
});

test("a header of notes alone takes effect as it is typed, and leaves the pipeline", async ({
  app,
  page,
}) => {
  await app.editor.focus();
  await app.press("ControlOrMeta+Home");
  await page.keyboard.type("; Note 2: Ask the class first.\n");
  await app.press("Escape");
  await expect(app.title).toHaveText("Your IR");
  await app.press("ArrowRight", "ArrowRight");
  await expect(page.locator(".story .note")).toHaveText("Note. Ask the class first.");
  await expect(app.button("Use that pipeline")).toBeHidden();
});

test("a lesson's pipeline warns of parameters that have no effect here", async ({ app, page }) => {
  await app.paste("; pipeline: gvn<no-pre>\ndefine void @f() {\n  ret void\n}");
  await expect(app.passes).toHaveText(["gvn"]);
  await expect(page.getByRole("list", { name: "Problems" })).toContainText(/gvn<no-pre>.*no effect here/);
});

test("the examples are found by the textbook's words", async ({ app, page }) => {
  await app.click("Examples");
  for (const [query, titles] of [
    [
      "constant propagation",
      ["Where the fixed point loses to the paths", "A constant that proves itself", "Constants across calls"],
    ],
    ["Common sub-expressions", ["Computed on every path", "Computed before", "One number for equal values"]],
    [
      "loop invariant code motion",
      ["Your first optimization", "Hoist, sink and promote", "A while loop becomes a do loop"],
    ],
    ["tail-call optimisation", ["Recursion becomes a loop"]],
  ] as const) {
    await page.getByLabel("Search the examples").fill(query);
    await expect(page.locator(".examples .menu-item strong")).toHaveText([...titles]);
  }
});

test("a fold changes neither the choices of a prediction nor its answer", async ({ app, page }) => {
  const prediction = page.getByRole("region", { name: "Prediction" });
  await app.click("Predict each step");
  await expect(prediction).toContainText("Which block");
  const choices = await prediction.getByRole("button").allInnerTexts();
  await app.click("Find and fold");
  await app.click(/^Fold loop/);
  await app.press("Escape");
  await expect(app.block("latch")).toBeHidden();
  await expect(prediction.getByRole("button")).toHaveText(choices);
});
