// npm run bench -- FILE.ll [PIPELINE]: the release command beside opt-22, from text to text.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cpus, devNull } from "node:os";
import { join, resolve } from "node:path";
import { fail, findOnPath, outputOf, run } from "../shell.ts";
import { cargoTargetFolder } from "../toolchain.ts";

const ROUNDS = 21;

interface Contestant {
  program: string;
  milliseconds: number[];
  mebibytes: number[];
}

const [file, pipeline = "loop-mssa(simple-loop-unswitch<nontrivial>)"] = process.argv.slice(2);
if (file === undefined) fail("name an IR file: npm run bench -- FILE.ll [PIPELINE]");
const input = resolve(process.env.INIT_CWD ?? ".", file);
if (!existsSync(input)) fail(`there is no file ${input}`);
if (!findOnPath("opt-22")) fail("the benchmark needs LLVM 22's opt-22 on PATH");
const gnuTime = findOnPath("gtime", "time");
if (gnuTime === undefined || outputOf(gnuTime, ["--version"]) === undefined) {
  fail("the benchmark needs GNU time on PATH, to measure memory");
}
const flags = ["-S", `-passes=${pipeline}`, input, "-o", devNull];

/** Runs to the end, and gives what was written to standard error. */
function complete(program: string, args: string[]): string {
  const { status, stderr } = spawnSync(program, args, { encoding: "utf8" });
  return status === 0 ? stderr : fail(`${program} failed:\n${stderr}`);
}

/** Time and memory come from two runs, so that GNU time's own start is not on the clock. */
function measure(contestant: Contestant, gnuTime: string): void {
  const start = performance.now();
  complete(contestant.program, flags);
  contestant.milliseconds.push(performance.now() - start);
  const kibibytes = complete(gnuTime, ["--format=%M", contestant.program, ...flags])
    .trim()
    .split("\n")
    .at(-1);
  contestant.mebibytes.push(Number(kibibytes) / 1024);
}

function median(samples: number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? NaN;
}

function summary({ milliseconds, mebibytes }: Contestant): string {
  const range = `${Math.min(...milliseconds).toFixed(1)} to ${Math.max(...milliseconds).toFixed(1)}`;
  return `${median(milliseconds).toFixed(1)} ms (${range}), ${median(mebibytes).toFixed(1)} MiB at the peak`;
}

run("cargo", ["build", "--release"]);
const ours: Contestant = {
  program: join(cargoTargetFolder(), "release/stepopt"),
  milliseconds: [],
  mebibytes: [],
};
const theirs: Contestant = { program: "opt-22", milliseconds: [], mebibytes: [] };

// One run each warms the file cache. Then they take turns, so that a busy machine slows both alike.
for (const { program } of [ours, theirs]) complete(program, flags);
for (let round = 0; round < ROUNDS; round++) {
  for (const contestant of round % 2 === 0 ? [ours, theirs] : [theirs, ours]) measure(contestant, gnuTime);
}

console.log(`
${file}, -passes=${pipeline}
medians of ${ROUNDS} interleaved runs on ${cpus()[0]?.model ?? "an unknown processor"}

stepopt  ${summary(ours)}
opt-22   ${summary(theirs)}

speed    ${(median(theirs.milliseconds) / median(ours.milliseconds)).toFixed(2)}× opt-22's
memory   ${(median(ours.mebibytes) / median(theirs.mebibytes)).toFixed(2)}× opt-22's`);
