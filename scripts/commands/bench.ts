// npm run bench [native] [o2] [wasm] [syllabus] [page] [compile] [layout] [growth] [grading] [download]: the named benchmarks, or all.
// docs/measurements.md gives their methods.

import { cpus } from "node:os";
import { compileInChromium, engineInChromium, pageInChromium } from "../bench/browser.ts";
import { grading } from "../bench/grading.ts";
import { growth } from "../bench/growth.ts";
import { beside, inTurns, mebibytes, milliseconds, saved } from "../bench/timing.ts";
import { ensureBrowser } from "../browser.ts";
import { downloadSizes, tableOf } from "../download.ts";
import { MAIN_PASSES, opt, pipe, preparedImage, releaseCommand, stbImage, UNOPTIMIZED } from "../llvm.ts";
import { chosen, fail, say } from "../shell.ts";
import { buildSite } from "../site.ts";

const O2 = "default<O2>";

/** Our -O2 neither vectorizes nor unrolls, so LLVM's does not either. */
const WITHOUT_GROWTH = ["-vectorize-loops=false", "-vectorize-slp=false", "-disable-loop-unrolling"];

const SYLLABUS = [
  ...["reaching-definitions", "live-variables", "available-expressions", "very-busy-expressions"],
  ...["constant-propagation", "dominators", "andersen", "steensgaard"],
  ...["lazy-code-motion", "strength-reduce", "out-of-ssa", "regalloc"].map((pass) => `mem2reg,${pass}`),
];

function instructionsIn(module = ""): number {
  return module.match(/^ {2}(?![ \]]|call void @llvm\.(lifetime|assume))/gm)?.length ?? 0;
}

const BENCHMARKS: Record<string, () => Promise<void> | void> = {
  async native() {
    const file = saved("image.ll", image);
    for (const passes of MAIN_PASSES) {
      const both = (rounds: number, measure: typeof milliseconds): Promise<[number, number]> =>
        inTurns(
          rounds,
          () => measure(command, passes, file),
          () => measure("opt-22", passes, file),
        );
      console.log(
        `${passes}\n  ${beside(await both(41, milliseconds), "ms")}\n  ${beside(await both(3, mebibytes), "MiB")}`,
      );
    }
  },
  async o2() {
    const raw = stbImage(UNOPTIMIZED);
    const file = saved("raw.ll", raw);
    const times = await inTurns(
      11,
      () => milliseconds(command, O2, file),
      () => milliseconds("opt-22", O2, file, WITHOUT_GROWTH),
    );
    const sizes = [pipe(command, ["-S", "-O2"], raw), opt(raw, "-O2", ...WITHOUT_GROWTH)].map(instructionsIn);
    console.log(`${O2}\n  ${beside(times, "ms")}\n  ${sizes[0]} instructions, opt-22 ${sizes[1]}`);
  },
  wasm: () => engineInChromium(image, MAIN_PASSES, 21),
  syllabus: () => engineInChromium(stbImage(UNOPTIMIZED), SYLLABUS, 3, O2),
  page: pageInChromium,
  compile: () => compileInChromium(process.env.PROGRAMS ?? "tests/programs"),
  layout() {
    for (const [name, module] of Object.entries({ prepared: image, "after -O2": stbImage(["-O2"]) })) {
      const report = pipe(
        "cargo",
        ["run", "--release", "--example", "layout"],
        pipe(command, ["--dot"], module),
        1200,
      );
      console.log(
        `stb_image, ${name}\n${Buffer.from(report ?? fail("the benchmark needs Graphviz"), "latin1").toString()}`,
      );
    }
  },
  growth: () => growth(command, image),
  grading,
  download: () => console.log(tableOf(downloadSizes("dist"))),
};

const asked = chosen(BENCHMARKS);
const [command, image] = [releaseCommand(), preparedImage()];
if (asked.some(([name]) => !["native", "o2", "layout"].includes(name))) {
  ensureBrowser();
  buildSite();
}
for (const [name, benchmark] of asked) {
  say(`${name}, on ${cpus()[0]?.model ?? "an unknown processor"}`);
  await benchmark();
}
