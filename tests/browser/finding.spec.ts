import { expect, linkTo, test } from "./playground.ts";

/** Each function has two steps, and is too long for one screen of the text diff. */
function manyFunctions() {
  const calls = Array.from({ length: 80 }, () => "  call void @work()").join("\n");
  const functions = ["first", "second", "third"].map(
    (name) => `define i32 @${name}(i32 %n) {
  %a = add i32 %n, 1
  %b = add i32 %n, 2
${calls}
  %${name}.result = add i32 %n, 3
  ret i32 %${name}.result
}`,
  );
  const source = [...functions, "declare void @work()"].join("\n");
  return linkTo({ source, stages: [{ pass: "dce", options: {} }] });
}

test("a function that is found stays in the graph and in the menu, step after step", async ({
  app,
  page,
}) => {
  await app.open(manyFunctions());
  await expect(app.editor).toContainText("@first");
  await app.settle();
  // Nothing waits between the keys, as for a fast typist.
  await page.keyboard.type("/third\n");
  const menu = page.getByRole("combobox", { name: "Function" });
  await expect(menu).toHaveValue("third");
  await app.click("Next step");
  await expect(menu).toHaveValue("third");
  await expect(page.locator(".graph")).toContainText("@third");
  await expect(page.locator(".story-function")).toHaveText("In @third");
});

test("Find scrolls the text diff to its match", async ({ app, page }) => {
  await app.open(manyFunctions());
  await expect(app.editor).toContainText("@first");
  await app.settle();
  await app.click("Text diff");
  await app.button("Find and fold").click();
  await page.keyboard.type("second.result\n");
  const match = page.locator(".diff-line.is-pointed-at");
  await expect(match).toContainText("%second.result = add");
  await expect(match).toBeInViewport();
});
