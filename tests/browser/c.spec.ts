// C in the page, compiled by the real clang.

import { expect, linkIn, type Playground, test } from "./playground.ts";

const SCALE = `void scale(int *a, int n, int negate) {
  for (int i = 0; i < n; i++)
    if (negate) a[i] = -a[i];
    else a[i] = 2 * a[i];
}
`;

const graph = (app: Playground) => app.page.getByLabel("Control-flow graph");
const problems = (app: Playground) => app.page.getByRole("list", { name: "Problems" });

const forClang = (requests: string[]) => requests.filter((address) => address.includes("clang"));

test("pasted C is drawn, unswitched by the buttons alone, broken, mended and shared", async ({
  requests,
  welcome: app,
  page,
  stranger,
}) => {
  await app.press("End", "Home");
  expect(forClang(requests)).toEqual([]);
  await app.paste(SCALE, app.cEditor);
  await expect(graph(app)).toContainText("if i < n");
  expect(forClang(requests.splice(0))).not.toEqual([]);

  await app.choosePreset("Unswitch only");
  await page.getByRole("region", { name: "Why not?" }).locator(".remedy").first().click();
  await app.click("Take the first step");
  await app.click("Go to the end");
  await expect(page.getByLabel("Graph of the input").locator(".loop")).toHaveCount(1);
  await expect(page.getByLabel("Graph of the result").locator(".loop")).toHaveCount(2);
  await app.click("Go to the input");

  await app.typeAfter("else a[i]", " oops;", app.cEditor);
  await expect(problems(app)).toContainText(/Line 4.*undeclared identifier 'oops'/s);
  await expect(app.cEditor.locator(".cm-lintRange-error")).toHaveText("oops");
  await expect(graph(app)).toContainText("if i < n");
  await app.press(...Array<string>(7).fill("Backspace"));
  await page.keyboard.type(" + 7;");
  await expect(graph(app)).toContainText("2 * a[i] + 7");
  await expect(problems(app)).toBeEmpty();

  await app.press("Escape", "ArrowRight", "ArrowRight");
  const address = await app.share();
  expect(linkIn(address)).toMatchObject({ c: /\+ 7;/, source: /define .*@scale/ });
  requests.length = 0;
  const other = await stranger(address);
  await expect(other.cEditor).toContainText("2 * a[i] + 7;");
  expect(await other.picture()).toEqual(await app.picture());
  await other.click("IR");
  await expect(other.editor).toContainText("ModuleID");
  expect(forClang(requests)).toEqual([]);

  await page.reload();
  await expect(app.cEditor).toContainText("2 * a[i] + 7;");
});

test("C that is pasted over IR moves to its own tab, and reads the standard input", async ({ app, page }) => {
  await app.paste(`#include <stdio.h>
int main(void) {
  int a, b;
  if (scanf("%d %d", &a, &b) == 2) printf("sum %d, then %c\\n", a + b, getchar());
}
`);
  await expect(app.cEditor).toContainText("#include");
  await expect(graph(app)).toContainText("scanf");
  await app.click("Run");
  await page.getByLabel("Standard input").fill("40 2!");
  await expect(page.locator(".outputs pre").first()).toContainText("sum 42, then !");
});

test("an edit of the IR parts it from the C, and compiling again loses neither", async ({
  welcome: app,
  page,
}) => {
  const parted = page.getByRole("status").filter({ hasText: "have parted" });
  await app.click("IR");
  await app.typeAfter("%a.addr = alloca", " ; mine");
  await expect(parted).toBeVisible();
  await page.reload();
  await expect(parted).toBeVisible();
  await expect(app.cEditor).toContainText("int total");

  await app.click("Compile the C again");
  await expect(parted).toBeHidden();
  await app.click("Bring it back");
  await app.click("IR");
  await expect(app.editor).toContainText("; mine");
});

test.describe("without a service worker", () => {
  test.use({ serviceWorkers: "block" });

  test("where clang cannot be fetched, the page says so, keeps the text and tries again", async ({
    welcome: app,
    page,
  }) => {
    await page.route(/clang.*\.gz/, (route) => route.abort());
    await app.paste(SCALE, app.cEditor);
    await expect(page.getByRole("alert")).toContainText("clang could not be downloaded");
    await page.reload();
    await expect(app.cEditor).toContainText("int negate");
    await page.unrouteAll();
    await app.click("Compile");
    await expect(graph(app)).toContainText("if i < n");
  });
});

test("a line of the C lights its code, in a clone too, and the other way round", async ({ welcome: app }) => {
  await app.openExample("Unswitch a loop on a flag");
  await app.stepUntil('.block[data-mark="cloned"]');
  await app.press("f");
  await app.cEditor.locator(".cm-line", { hasText: "while (" }).hover();
  for (const name of ["do.cond", "do.cond.us"])
    await expect(app.block(name).locator(".row[data-lit]").last()).toContainText("if n");
  await expect(app.block("if.then").locator(".row[data-lit]")).toHaveCount(0);

  await app.block("do.cond.us").locator(".row", { hasText: "- 1" }).locator("text").last().hover();
  await expect(app.cEditor.locator(".selected-line")).toHaveText([/while \(/]);
});

test("a line of the C lights its code in an outlined function", async ({ welcome: app, page }) => {
  await app.openExample("An early return");
  await app.stepTo("Extract the region");
  if (await app.cEditor.isHidden()) await app.click("Show the editor");
  await app.press("f");
  await app.cEditor.locator(".cm-line", { hasText: "show(x)" }).hover();
  await expect(page.locator('.block[data-mark="moved"] .row[data-lit]').first()).toBeVisible();
});
