import { expect, linkIn, linkTo, PLAIN_O0, test } from "./playground.ts";

/** Rewrites what a link holds. */
function tamper(address: string, change: (link) => void) {
  const link = linkIn(address);
  change(link);
  return address.split("#")[0] + linkTo(link);
}

test("pasted clang -O0 output is unswitched by its remedy, and a link shows a stranger the same step", async ({
  app,
  page,
  stranger,
}) => {
  await app.paste(PLAIN_O0);
  await expect(app.title).toHaveText("Nothing to do");
  await expect(page.getByRole("region", { name: "Why not?" })).toContainText("optnone");

  await app.click(/^Remove optnone/);
  await app.openPreparation();
  await expect(app.title).toContainText("optnone");
  await app.click("Fit");
  await app.stepUntil('.block[data-mark="cloned"]');
  await expect(page.locator(".loop")).toHaveCount(2);

  const address = await app.share();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(address);
  const other = await stranger(address);
  expect(await other.picture()).toEqual(await app.picture());
  expect(await other.passes.allInnerTexts()).toEqual(await app.passes.allInnerTexts());
  await expect(other.page.getByRole("alert")).toBeHidden();
});

test("a link carries the view, the details and the options, and the address bar holds it too", async ({
  app,
  page,
  stranger,
}) => {
  await app.click("simple-loop-unswitch");
  await page.getByLabel("unswitch-threshold", { exact: true }).fill("77");
  await app.press("Enter", "Escape");
  await app.press("ArrowRight", "3", "d");
  const address = await app.share();
  await expect(page).toHaveURL(address);

  const other = await stranger(address);
  expect(await other.step()).toBe(1);
  await expect(other.page.getByRole("region", { name: "Text diff" })).toBeVisible();
  await expect(other.button("Details")).toHaveAttribute("aria-pressed", "true");
  await other.click("simple-loop-unswitch");
  await expect(other.page.getByLabel("unswitch-threshold", { exact: true })).toHaveValue("77");
});

test("a link whose step is gone opens the nearest one, and says so", async ({ app, stranger }) => {
  await app.press("ArrowRight", "ArrowRight");
  const other = await stranger(tamper(await app.share(), (link) => (link.step.ordinal = 40)));
  await expect(other.page.getByRole("alert")).toContainText("nearest");
  expect(await other.step()).toBeGreaterThan(0);
  await other.click("Dismiss");
  await expect(other.page.getByRole("alert")).toBeHidden();
});

test("a link that was cut off says so, and leaves a page that works", async ({ app, stranger }) => {
  const other = await stranger((await app.share()).slice(0, -40));
  await expect(other.page.getByRole("alert")).toContainText("link");
  await expect(other.block("entry")).toBeVisible();
});

test("a damaged link and a newer one each say what is wrong", async ({ stranger }) => {
  await expect((await stranger("./#v1.8.AAAAAAAA")).page.getByRole("alert")).toContainText("damaged");
  await expect((await stranger("./#v2.8.AAAAAAAA")).page.getByRole("alert")).toContainText("newer stepopt");
});

test("a newer link stays in the address, also after a reload, and Back returns to it", async ({
  app,
  page,
}) => {
  await page.clock.install();
  await page.goto("./#v2.8.AAAAAAAA");
  for (const arrive of [() => page.reload(), () => app.press("ArrowRight").then(() => page.goBack())]) {
    await expect(page.getByRole("alert")).toContainText("newer stepopt");
    await app.settle();
    // By then the page has saved whatever it means to save.
    await page.clock.runFor(2000);
    await app.share();
    await expect(page).toHaveURL(/#v2\.8\.AAAAAAAA$/);
    await arrive();
  }
  await expect(page.getByRole("alert")).toContainText("newer stepopt");
  await expect(page).toHaveURL(/#v2\.8\.AAAAAAAA$/);
});

test("the function under the cursor does not become a filter in a link or a reload", async ({
  app,
  page,
  stranger,
}) => {
  await app.paste(
    "; title: Two\n; pipeline: dce\n\ndefine void @busy() {\n  %dead = add i32 1, 2\n  ret void\n}\ndefine void @idle() {\n  ret void\n}\n",
  );
  await expect(app.title).toHaveText("Two");
  await expect(app.passes).toHaveText(["dce"]);
  await app.settle();
  await app.editor.locator(".cm-line", { hasText: "@idle" }).click();
  await expect(page.locator(".signature")).toContainText("@idle");
  const other = await stranger(await app.share());
  await page.reload();
  for (const each of [other, app]) {
    await expect(each.page.getByLabel("Function", { exact: true })).toHaveValue("");
    await each.click("Next step");
    await expect(each.page.locator(".story-function")).toContainText("@busy");
  }
});

test("Share follows a step that is taken while it is open", async ({ app, page, stranger }) => {
  const menu = page.getByRole("dialog", { name: "Share" });
  await app.click("Share");
  await expect(menu.getByRole("status")).toHaveText("Link copied");
  await app.press("ArrowRight");
  await expect(menu.getByRole("status")).toHaveText("Copy this link");
  await menu.getByRole("button", { name: "Copy" }).first().click();
  await expect(menu.getByRole("button", { name: "Copied" })).toBeVisible();
  const other = await stranger(await page.evaluate(() => navigator.clipboard.readText()));
  expect(await other.step()).toBe(1);
});

test("a link to a pass that does not exist can be mended", async ({ app, stranger }) => {
  const other = await stranger(tamper(await app.share(), (link) => link.stages.push({ pass: "gvn9" })));
  await expect(other.page.getByRole("list", { name: "Problems" })).toContainText("gvn9");
  await other.click("gvn9");
  await other.click("Remove");
  await expect(other.block("entry")).toBeVisible();
});

test("markup in a name stays text", async ({ app, page }) => {
  await app.paste('define void @"<b>f</b>"() {\n"<img src=x>":\n  ret void\n}\n');
  await expect(page.locator(".graph")).toContainText("<img src=x>");
  await expect(page.locator(".explanation")).toContainText("<b>f</b>");
  await expect(page.locator("main img, main b")).toHaveCount(0);
});
