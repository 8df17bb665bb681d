// The exports, on a text whose every name would do harm if it were taken for markup or for a command.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { findOnPath } from "../../scripts/shell.ts";
import { expect, linkTo, test } from "./playground.ts";

const NAME = "<img src=x>]&'";
const source = `; title: "><script>x</script> [a](b)
; pipeline: dce
; note 1: <i>noted</i>

define i32 @"${NAME}"(i32 %x) {
"</text>\\22":
  %"${NAME}" = add i32 %x, 1
  ret i32 %x
}
`;

test.beforeEach(async ({ app }) => {
  await app.open(`./?${linkTo({ source, stages: [{ pass: "dce" }] })}`);
  await app.stepUntil('.row[data-mark="removed"]');
});

test("the SVG stands alone, and the PNG is the same picture", async ({ app, page }) => {
  const svg = (await app.download("SVG")).toString();
  const read = await page.evaluate((text) => {
    const root = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    const tags = [...new Set([...root.querySelectorAll("*")].map((it) => it.tagName))].sort();
    return { tags, text: root.textContent, width: Number(root.getAttribute("width")) };
  }, svg);
  expect(read.tags).toEqual(["circle", "defs", "g", "marker", "path", "rect", "text", "tspan"]);
  expect(read.text).toContain(`%"${NAME}" = add`);
  expect(svg).not.toMatch(/var\(|light-dark|color\(/);
  const png = await app.download("PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", read.width * 2]);
});

test("the IR is the step's, and Graphviz reads the DOT", async ({ app }) => {
  expect((await app.download("IR")).toString()).toMatch(/:\n {2}ret i32 %x/);
  test.skip(!process.env.CI && !findOnPath("dot"), "it needs Graphviz");
  const drawn = execFileSync("dot", ["-Tsvg"], { input: await app.download("DOT"), encoding: "utf8" });
  expect(drawn).toContain("&lt;img src=x&gt;]&amp;&#39;");
});

test("the handout has every step, with the notes as text", async ({ app, page }) => {
  const steps = await app.lastStep();
  await app.click("Export");
  await app.click(/^Handout/);
  await expect(page.getByRole("img")).toHaveCount(steps + 1);
  await expect(page.locator(".note")).toHaveText("Note. <i>noted</i>");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("<script>x</script>");
  expect((await page.pdf()).length).toBeGreaterThan(5000);
  await app.click("Back to the steps");
  await expect(app.editor).toContainText("%x");
});

test("a title stays text in the iframe and in Markdown", async ({ app, page }) => {
  await app.click("Share");
  const frames = await page.evaluate(
    (html) =>
      [...new DOMParser().parseFromString(html, "text/html").body.children].map((it) =>
        it.getAttribute("title"),
      ),
    await page.getByLabel("Embed in a page").inputValue(),
  );
  expect(frames).toEqual(['stepopt: "><script>x</script> [a](b)']);
  expect(await page.getByLabel("Markdown").inputValue()).toMatch(/^\[[^[\]<>]*\]\(<[^<>]*>\)$/);
});

test("the command line runs in opt, and an option's text stays one word", async ({ app, page }, info) => {
  test.skip(!process.env.CI && !findOnPath("opt-22"), "it needs LLVM 22");
  const section = `'; touch harm; echo '$(touch harm)`;
  const stages = [
    { pass: "strip-optnone" },
    { pass: "dce" },
    { pass: "simple-loop-unswitch", options: { nontrivial: true, "unswitch-threshold": 7 } },
    { pass: "hotcoldsplit", options: { "hotcoldsplit-cold-section-name": section } },
    { pass: "inline" },
  ];
  await app.open(`./?again${linkTo({ source, stages })}`);
  await app.click("Export");
  const field = page.getByLabel("The same passes in LLVM");
  await expect(field).toHaveValue(/<nontrivial>.*-unswitch-threshold=7/);
  writeFileSync(info.outputPath("input.ll"), source);
  const run = (program: string) =>
    field.inputValue().then((command) =>
      execFileSync("sh", ["-c", command.replace("opt", program)], {
        cwd: info.outputDir,
        encoding: "utf8",
      }),
    );
  expect(await run("opt-22")).toMatch(/:\n {2}ret i32 %x/);
  expect((await run("printf '%s\\n'")).split("\n")).toContain(`-hotcoldsplit-cold-section-name=${section}`);
});
