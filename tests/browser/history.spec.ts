import { expect, Playground, test } from "./playground.ts";

test("back and forward bring back the example, its step and its pipeline", async ({ app, page }) => {
  await app.press("ArrowRight", "ArrowRight");
  const first = await app.picture();
  await app.openExample("From memory to SSA");
  await app.press("ArrowRight");
  const second = await app.picture();

  await page.goBack();
  await expect(app.passes).toHaveText(["simple-loop-unswitch"]);
  await app.settle();
  expect(await app.picture()).toEqual(first);

  await page.goForward();
  await expect(app.passes).toHaveText(["mem2reg"]);
  await app.settle();
  expect(await app.picture()).toEqual(second);
});

test("a reload straight after typing loses neither the text nor the step", async ({ app, page }) => {
  await app.press("ArrowRight", "ArrowRight");
  // With timers stopped, the page's delayed save cannot come first.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await app.typeAfter("ret void", " ; mine");
  await page.reload();
  await page.clock.resume();
  await app.settle();
  await expect(app.editor).toContainText("ret void ; mine");
  expect(await app.step()).toBe(2);
});

test("a reload keeps the text even where the browser misses the last write to its history", async ({
  app,
  page,
}) => {
  await page.evaluate(() => (history.replaceState = () => undefined));
  await app.typeAfter("ret void", " ; mine");
  await page.reload();
  await expect(app.editor).toContainText("ret void ; mine");
});

test("a reload keeps text that has an error", async ({ app, page }) => {
  await app.typeAfter("ret void", " oops");
  await page.reload();
  await expect(app.editor).toContainText("ret void oops");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("Line");
});

test("opening an example keeps the user's text as a draft, which a new tab offers", async ({
  app,
  context,
}) => {
  await app.typeAfter("ret void", " ; mine");
  await app.openExample("From memory to SSA");
  await expect(app.cEditor).toContainText("triangle");
  await app.click("Drafts");
  await app.click(/define void @count/);
  await expect(app.editor).toContainText("; mine");

  const tab = new Playground(await context.newPage());
  await tab.open();
  await expect(tab.title).toHaveText("Your first optimization");
  await tab.click("Bring it back");
  await expect(tab.editor).toContainText("; mine");
});

test("a link opened over the user's text can be undone with back", async ({ app, page }) => {
  await app.openLesson("From memory to SSA");
  const address = await app.share();
  await app.openLesson("Unswitch a loop on a flag");
  await app.typeAfter("ret void", " ; mine");

  await page.goto(address);
  await expect(app.editor).toContainText("@triangle");
  await page.goBack();
  await expect(app.editor).toContainText("; mine");
});

test("pasting over a draft starts another, and keeps the first", async ({ app, page }) => {
  await app.paste("define void @first() {\n  ret void\n}\n");
  await app.paste("define void @second() {\n  ret void\n}\n");
  await app.click("Drafts");
  await expect(page.locator(".menu-row .menu-item")).toHaveText([/@second/, /@first/]);
});

test("the theme follows the system until the user picks one, which lasts", async ({ app, page }) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(background).not.toBe(light);
  await app.click("Use the light theme");
  await page.reload();
  await app.settle();
  expect(await background()).toBe(light);
});

test("Back with the handout open shows the earlier document alone", async ({ app, page }) => {
  const first = await app.picture();
  await app.openExample("From memory to SSA");
  await app.click("Export");
  await app.click(/^Handout/);
  await expect(page.locator(".handout h1")).toHaveText("From memory to SSA");
  await page.goBack();
  await expect(app.title).toHaveText("Unswitch a loop on a flag");
  await expect(page.locator(".handout")).toBeHidden();
  expect(await app.picture()).toEqual(first);
});

test("while the text has an error, Export says so and offers no earlier text", async ({ app, page }) => {
  await app.typeAfter("ret void", " oops");
  await app.click("Export");
  await expect(page.getByRole("dialog", { name: "Export" })).toHaveText(/^The input has a problem/);
  await expect(app.button(/^IR /)).toBeHidden();
});
