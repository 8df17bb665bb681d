// npm run fuzz -- TARGET [SECONDS] [FOLDER…]: libFuzzer on `parser`, `link` or `pipeline`. The corpus starts from
// the project's IR, and from any that is in the folders.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fail, outputOf, run } from "../shell.ts";
import { cargoTargetFolder } from "../toolchain.ts";

const LARGEST_INPUT = 6000;
const COVERAGE = ["level=4", "inline-8bit-counters", "pc-table", "trace-compares"];

const [target = "", seconds = "1200", ...folders] = process.argv.slice(2);
if (!["parser", "link", "pipeline"].includes(target)) fail("name a target: parser, link or pipeline");

/** The forms in which a file of IR is a start for the target. */
function seedsFrom(source: string, index: number): string[] {
  if (target === "parser") return [source];
  if (target === "link") {
    const stages = [{ pass: "licm" }, { pass: "simple-loop-unswitch", options: { nontrivial: true } }];
    const step = { stage: 1, function: "f", kind: "unswitch.clone-loop", ordinal: 0 };
    return index % 20 === 0 ? [JSON.stringify({ source, stages, step, analysis: "liveness" })] : [];
  }
  const letter = (offset: number): string => String.fromCharCode(64 + ((index * 7 + offset) % 32));
  return [`;${[0, 11, 5, 19].map(letter).join("")}\n${source.replace(/^\s*;.*\n/gm, "")}`];
}

const work = join(cargoTargetFolder(), "fuzzing", target);
const corpus = join(work, "corpus");
mkdirSync(corpus, { recursive: true });
const files = ["www/examples", "tests", ...folders.map((it) => resolve(process.env.INIT_CWD ?? ".", it))]
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((it) => join(folder, it)),
  )
  .filter((file) => file.endsWith(".ll"));
const seeds = files.flatMap((file, index) => seedsFrom(readFileSync(file, "utf8"), index));
[...seeds, readFileSync("tests/links/v1.txt", "utf8")]
  .filter((seed) => seed.length <= LARGEST_INPUT)
  .forEach((seed, index) => writeFileSync(join(corpus, `seed-${index}`), seed));

// With a named target, the flags do not reach build scripts.
const host = outputOf("rustc", ["--print", "host-tuple"]) ?? fail("rustc is not on PATH");
const coverage = COVERAGE.map((flag) => `-Cllvm-args=-sanitizer-coverage-${flag}`);
run("cargo", ["build", "--profile", "fuzz", "--example", "fuzz", "--target", host], {
  RUSTFLAGS: ["--cfg fuzzing", "-Cpasses=sancov-module", ...coverage].join(" "),
});
const limits = [`-max_total_time=${seconds}`, `-max_len=${LARGEST_INPUT}`, "-timeout=10"];
const goingOn = ["-fork=1", "-ignore_crashes=1", "-ignore_timeouts=1", "-ignore_ooms=1"];
const fuzzer = join(cargoTargetFolder(), host, "fuzz/examples/fuzz");
run(fuzzer, [corpus, ...limits, ...goingOn, `-artifact_prefix=${work}/`], { FUZZ_TARGET: target });
