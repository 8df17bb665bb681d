// Whether programs print the same under lli before and after a pass.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { clang, opt, pipe, UNOPTIMIZED } from "../llvm.ts";
import { fail } from "../shell.ts";

const COURSE =
  "sccp,instsimplify,early-cse,simplifycfg,jump-threading,tailcallelim,inline,gvn,loop-rotate,licm,loop-unroll,adce,dce,globaldce";

/** Each after LLVM's passes that give it something to do. */
export const PIPELINES: [preparation: string, passes: string][] = [
  ["verify", "mem2reg"],
  ["mem2reg", "licm"],
  ["mem2reg,loop-mssa(licm)", "loop-mssa(simple-loop-unswitch<nontrivial>)"],
  ["mem2reg,simplifycfg", "partial-inliner"],
  ["mem2reg,simplifycfg", "partial-inliner<skip-partial-inlining-cost-analysis>"],
  ["mem2reg", "iroutliner"],
  ["mem2reg", "iroutliner<ir-outlining-no-cost>"],
  ["mem2reg", "loop-simplify,loop-extract"],
  ["verify", "default<O2>"],
  ["mem2reg", COURSE],
  ...COURSE.split(",")
    .filter((pass) => pass !== "licm")
    .map((pass): [string, string] => ["mem2reg", pass]),
];

export function compile(source: string): string {
  return clang(source, ...UNOPTIMIZED, "-fno-discard-value-names", "-I/usr/include/csmith");
}

export function csmith(seed: number): string {
  // It leaves a file where it runs.
  const folder = mkdtempSync(join(tmpdir(), "stepopt-"));
  const source = pipe("env", [
    "-C",
    folder,
    "csmith",
    "--seed",
    String(seed),
    "--no-argc",
    "--max-funcs",
    "5",
  ]);
  rmSync(folder, { recursive: true });
  return source ?? fail("csmith failed. Is it installed?");
}

/** The pipelines after which the program prints something else. Undefined if it does not end soon. */
export function miscompiling(command: string, module: string): string[] | undefined {
  const expected = pipe("lli-22", ["-O0"], module, 2);
  if (expected === undefined) return undefined;
  const behaves = (it: string | undefined): boolean =>
    it !== undefined && pipe("lli-22", ["-O0"], it) === expected;
  const isWrong = ([preparation, passes]: [string, string]): boolean => {
    const result = pipe(
      command,
      ["-verify-each", `-passes=${passes}`],
      opt(module, `-passes=${preparation}`),
    );
    // A wrong flag shows only once an optimizer relies on it.
    return result === undefined || !behaves(result) || !behaves(opt(result, "-O1"));
  };
  return PIPELINES.filter(isWrong).map(([, passes]) => passes);
}
