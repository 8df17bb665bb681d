// LLVM's own run as a timeline, stepping inside its passes, and our own -O2.

import { expect, linkIn, linkTo, type Playground, test } from "./playground.ts";

const TOTAL = `static int area(int w, int h) { return w * h; }
int total(int n, int w) {
  int s = 0;
  for (int i = 0; i < n; i++) s += area(w, 4);
  return s;
}
`;

const story = (app: Playground) => app.page.getByLabel("Explanation");

function dump(pass: string, lines: string, filler = ""): string {
  return `; *** IR Dump After ${pass} on f ***\ndefine i32 @f(i32 %x) {\nentry:\n${lines}\n}\n${filler}`;
}

const START = "  %dead = mul i32 %x, %x\n  %same = add i32 %x, 0\n  ret i32 %same";
const LOG = [
  dump("VerifierPass", START),
  dump("SROAPass", START),
  dump("DCEPass", "  %same = add i32 %x, 0\n  ret i32 %same"),
  dump("GVNPass", "  ret i32 7"),
].join("");

test("a pasted log is a timeline of the passes that changed something, and a link keeps the step", async ({
  app,
  stranger,
}) => {
  await app.paste(LOG);
  await expect(story(app)).toContainText(/LLVM's run.*2 steps.*add -print-module-scope/s);
  await app.click("Next step");
  await expect(story(app)).toContainText(/DCEPass.*no effect and no user.*from 3 to 2 instructions/s);
  await expect(story(await stranger(await app.share()))).toContainText("DCEPass");
});

test("one click steps inside a pass, and says whether ours ended at LLVM's code", async ({
  app,
  page,
  stranger,
}) => {
  await app.paste(LOG);
  await expect(story(app)).toContainText("LLVM's run");
  await app.click("Next step");
  await app.click(/Step inside dce/);
  await expect(story(app)).toContainText("Remove a dead instruction");
  await expect(story(await stranger(await app.share()))).toContainText("Remove a dead instruction");
  await app.click("Go to the end");
  await expect(story(app)).toContainText("The same code as LLVM's");

  await app.click("Back to LLVM's run");
  await expect(story(app)).toContainText(/Step 1 of 2.*DCEPass/s);
  await app.click("Next step");
  await app.click(/Step inside gvn/);
  await app.click("Go to the end");
  await expect(story(app)).toContainText("Where LLVM's result differs");
  await page.reload();
  await expect(story(app)).toContainText("Where LLVM's result differs");
  await page.goBack();
  await expect(story(app)).toContainText(/Step 2 of 2.*GVNPass/s);
});

test("a log of 30 MB opens with a progress bar, as far as it goes", async ({ app, page }) => {
  const idle = dump("EarlyCSEPass", START, `; ${"filler ".repeat(1000)}\n`).repeat(4400);
  const buffer = Buffer.from(idle + LOG.slice(0, -9));
  expect(buffer.length).toBeGreaterThan(30e6);
  const sawProgress = page.evaluate(
    () =>
      new Promise((resolve) =>
        new MutationObserver(() => {
          const share = document.querySelector<HTMLProgressElement>(".log-progress progress")?.value ?? 0;
          if (share > 0 && share < 1) resolve(true);
        }).observe(document.body, { subtree: true, childList: true, attributes: true }),
      ),
  );
  await page.locator("input[type=file]").setInputFiles({ name: "O2.log", mimeType: "text/plain", buffer });
  expect(await sawProgress).toBe(true);
  await expect(story(app)).toContainText(/The log has 1 step.*cut off/s);
});

test("a link that chose one dump of a log still opens at that dump", async ({ app }) => {
  await app.open(linkTo({ source: `${LOG}; dump: 4\n`, stages: [] }));
  await expect(app.block("entry")).toContainText("ret i32 7");
});

test("the page's clang gives LLVM's run of the C, with its remarks, and follows an edit", async ({
  welcome: app,
  page,
}) => {
  await app.paste(TOTAL, app.cEditor);
  await expect(page.getByLabel("Control-flow graph")).toContainText("area(w, 4)");
  await app.click("See what LLVM does");
  await app.click(/clang -O2/);
  await expect(story(app)).toContainText(/LLVM's -O2.*generic costs/s);
  await expect(page.locator(".size-plot")).toBeVisible();
  await app.click("The passes that did something");
  await app.click(/^InlinerPass/);
  await expect(story(app)).toContainText("'area' inlined into 'total'");
  expect(linkIn(await app.share())).toMatchObject({ c: TOTAL, clangLevel: "-O2", stages: [] });

  await app.typeAfter("int s = 0;", " s = area(w, 41);", app.cEditor);
  await expect.poll(async () => linkIn(await app.share()).source).toMatch(/llvm-log.*i32 noundef 41/s);

  await app.click("See what LLVM does");
  await app.click(/^Our own -O2/);
  await expect(story(app)).toContainText("its steps are skipped");
  await expect.poll(async () => linkIn(await app.share()).source).not.toContain("llvm-log");
});

test("our -O2 is one chip, and its timeline lists only the turns that changed something", async ({
  app,
  page,
}) => {
  await app.openExample("What does -O2 do?");
  await expect(page.getByRole("button", { name: "The passes", exact: true })).toContainText("Our own -O2");
  await app.click("The passes that did something");
  const turns = page.getByRole("dialog", { name: "The passes that did something" });
  await expect(turns).toContainText(/sroa.*inline.*indvars.*loop-deletion/s);
  await expect(turns).not.toContainText("jump-threading");
  await app.click(/^indvars/);
  await expect(story(app)).toContainText("Find the recurrences");
});

test("known bits and ranges are laid over the graph", async ({ app, page }) => {
  await app.paste("define i8 @f(i8 %x) {\nentry:\n  %low = and i8 %x, 12\n  ret i8 %low\n}\n");
  await app.chooseOverlay("Known bits");
  await expect(page.getByLabel("Control-flow graph")).toContainText("%low has the bits 0000??00");
  await app.chooseOverlay("Ranges");
  await expect(page.getByLabel("Control-flow graph")).toContainText("%low is in [0, 12]");
});
