import { expect, test } from "./playground.ts";

test("different outputs: the regions line up, then merge into one function that ends in a switch", async ({
  app,
  page,
}) => {
  await app.openLesson("Different outputs");
  const [before, after] = (await page.locator(".size-meter dd").first().innerText()).split(" → ").map(Number);
  expect(after).toBeLessThan(before!);

  await app.stepTo("Match the operands");
  const table = page.getByRole("region", { name: "Aligned regions" });
  await expect(table.getByRole("columnheader")).toHaveText(["@sum", "@product"]);
  const firstRow = table.locator("tbody").first();
  await expect(firstRow.locator('.role[data-role="1"]')).toHaveText(["%a", "%x"]);
  const colours = await firstRow
    .locator(".role")
    .evaluateAll((all) => all.map((each) => getComputedStyle(each).backgroundColor));
  expect(colours.slice(2)).toEqual(colours.slice(0, 2));
  expect(colours[0]).not.toBe(colours[1]);

  await app.click("Graph");
  await expect(app.frame("product")).toBeVisible();
  await app.stepTo("Find inputs and outputs");
  await expect(table.locator("td", { hasText: "; output" })).toHaveText([/^%s = add/, /^%p = mul/]);

  await app.stepTo("Compare the code sizes");
  await expect(page.locator(".decision")).toHaveCount(1);
  await app.click(/related decisions$/);
  await expect(page.locator(".decision .decision-list")).toBeVisible();

  await app.stepTo("Add the switch");
  await expect(page.locator('.row[data-mark="added"]', { hasText: "switch i32" })).toBeInViewport();
  await app.goToLastStep();
  expect(await app.blocksIn("outlined_ir_func_0")).toEqual(
    expect.arrayContaining(["output_block_0_0", "output_block_1_0", "final_block_0"]),
  );
  await expect(page.locator('.call[data-callee="outlined_ir_func_0"]')).toHaveCount(2);
});

test("a near miss points at the first instruction that breaks the match", async ({ app, page }) => {
  await app.openLesson("A near miss");
  await app.goToLastStep();
  const broken = page.locator('[data-row="break"]');
  await expect(broken.locator("td")).toHaveText([
    /^%d = sub i32 %s, %a/,
    /^%d = sub i32 %s, %y/,
    /The match breaks here/,
  ]);
  await expect(broken.locator("[data-differs]")).toHaveText(["%a", "%y"]);
  await expect(broken).toBeInViewport();
});
