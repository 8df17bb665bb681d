// Timing programs from text to text.

import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { fail, findOnPath } from "../shell.ts";
import { cargoTargetFolder } from "../toolchain.ts";

export function median(samples: number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? NaN;
}

export function saved(name: string, text: string): string {
  const folder = join(cargoTargetFolder(), "bench");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), text, "latin1");
  return join(folder, name);
}

/** Runs to the end, and gives what was written to standard error. */
function complete(program: string, args: string[]): string {
  const { status, stderr } = spawnSync(program, args, { encoding: "utf8" });
  return status === 0 ? stderr : fail(`${program} failed:\n${stderr}`);
}

const flags = (passes: string, file: string): string[] => ["-S", `-passes=${passes}`, file, "-o", devNull];

export function milliseconds(program: string, passes: string, file: string, more: string[] = []): number {
  const start = performance.now();
  complete(program, [...flags(passes, file), ...more]);
  return performance.now() - start;
}

/** At the peak. It takes a run of its own, so that GNU time's start is not on the clock. */
export function mebibytes(program: string, passes: string, file: string): number {
  const gnuTime =
    findOnPath("gtime", "time") ?? fail("the benchmark needs GNU time on PATH, to measure memory");
  return (
    Number(
      complete(gnuTime, ["--format=%M", program, ...flags(passes, file)])
        .trim()
        .split("\n")
        .at(-1),
    ) / 1024
  );
}

type Measure = () => number | Promise<number>;

/** The two medians. One run each warms up; then they take turns, so that a busy machine slows both alike. */
export async function inTurns(rounds: number, first: Measure, second: Measure): Promise<[number, number]> {
  const pairs: [number, number][] = [];
  for (let round = 0; round <= rounds; round++) pairs.push([await first(), await second()]);
  pairs.shift();
  return [median(pairs.map(([a]) => a)), median(pairs.map(([, b]) => b))];
}

export function beside([ours, theirs]: [number, number], unit: string): string {
  return `${ours.toFixed(1)} ${unit}, opt-22 ${theirs.toFixed(1)}: ratio ${(ours / theirs).toFixed(2)}, or 1 to ${(theirs / ours).toFixed(2)}`;
}
