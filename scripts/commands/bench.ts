// npm run bench [native] [wasm] [page] [compile] [layout] [growth] [download]: the named benchmarks, or all.
// docs/measurements.md gives their methods.

import { cpus } from "node:os";
import { compileInChromium, engineInChromium, pageInChromium } from "../bench/browser.ts";
import { growth } from "../bench/growth.ts";
import { beside, inTurns, mebibytes, milliseconds, saved } from "../bench/timing.ts";
import { ensureBrowser } from "../browser.ts";
import { downloadSizes, tableOf } from "../download.ts";
import { MAIN_PASSES, pipe, preparedImage, releaseCommand, stbImage } from "../llvm.ts";
import { chosen, fail, say } from "../shell.ts";
import { buildSite } from "../site.ts";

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
  wasm: () => engineInChromium(image),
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
  download: () => console.log(tableOf(downloadSizes("dist"))),
};

const asked = chosen(BENCHMARKS);
const [command, image] = [releaseCommand(), preparedImage()];
if (asked.some(([name]) => !["native", "layout"].includes(name))) {
  ensureBrowser();
  buildSite();
}
for (const [name, benchmark] of asked) {
  say(`${name}, on ${cpus()[0]?.model ?? "an unknown processor"}`);
  await benchmark();
}
