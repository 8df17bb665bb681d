// Present, as the last row sees it at 1280×720.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { compile } from "../../scripts/clang/node.ts";
import { clang, UNOPTIMIZED } from "../../scripts/llvm.ts";
import { findOnPath } from "../../scripts/shell.ts";
import { engine, examples } from "./lessons.ts";
import { expect, expectInSight, linkTo, type Playground, test } from "./playground.ts";
import { type Sight, tour } from "./tour.ts";

test.use({ viewport: { width: 1280, height: 720 } });

const LECTURES = "../shared/lectures";
const COURSE =
  "mem2reg,sccp,early-cse,simplifycfg,partial-inliner,inline,gvn,licm,simple-loop-unswitch<nontrivial>,adce";

async function present(app: Playground, link: object) {
  await app.open(`./?${linkTo(link)}`);
  await app.page.reload();
  await app.settle();
  await app.press("s");
  return tour(app);
}

function expectLegible(runs: Map<string, Sight[]>) {
  const sights = [...runs].flatMap(([name, run]) => run.map((sight) => ({ name, ...sight })));
  const sizes = sights.map(({ textSize }) => textSize).sort((a, b) => a - b);
  const median = sizes[sizes.length >> 1]!;
  const least = Math.min(...sights.map(({ smallestText }) => smallestText));
  console.log(
    `${sights.length} slides: text of ${median.toFixed(1)} px in the median, ${least.toFixed(1)} at least`,
  );
  expect(sights.filter(({ smallestText, cropped }) => smallestText < 14 || cropped.length > 0)).toEqual([]);
  expect(median).toBeGreaterThanOrEqual(18);
}

test("every step of every example is legible and whole", async ({ app }) => {
  test.setTimeout(900_000);
  const runs = new Map<string, Sight[]>();
  for (const { title, source, c, stages } of examples)
    runs.set(title, await present(app, { source, c, stages }));
  expectLegible(runs);
});

for (const isBare of [false, true]) {
  test(`every step of a course's lectures is legible and whole, ${isBare ? "as bare IR" : "from C"}`, async ({
    app,
  }) => {
    test.skip(!existsSync(LECTURES), "it needs the lectures");
    test.skip(isBare && !process.env.CI && !findOnPath("clang-22"), "it needs clang-22");
    test.setTimeout(900_000);
    const runs = new Map<string, Sight[]>();
    for (const file of readdirSync(LECTURES)) {
      const c = readFileSync(`${LECTURES}/${file}`, "utf8");
      const texts = isBare ? { source: clang(c, ...UNOPTIMIZED) } : { source: compile(c).ir, c };
      runs.set(file, await present(app, { ...texts, stages: engine.parsePipeline(COURSE) }));
    }
    expectLegible(runs);
  });
}

test("a slide has its step's worklist, and its ledger", async ({ app, page }) => {
  await app.openExample("A constant that proves itself");
  await app.stepTo("Start optimistically");
  await app.press("s");
  await expectInSight(page.getByRole("table", { name: "Worklists" }));

  await app.press("Escape");
  await app.openExample("A loop too costly to copy");
  await app.stepTo("Compute the cost");
  await app.press("s");
  await expectInSight(page.locator(".ledger-total, .ledger-limit"));
});
