// The release command and LLVM 22, for whatever measures one beside the other.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fail, findOnPath, run } from "./shell.ts";
import { cargoTargetFolder } from "./toolchain.ts";

export const MAIN_PASSES = ["loop-mssa(simple-loop-unswitch<nontrivial>)", "partial-inliner", "iroutliner"];

/** Builds it, and gives its path. */
export function releaseCommand(): string {
  if (!findOnPath("opt-22")) fail("this needs LLVM 22's opt-22 on PATH");
  run("cargo", ["build", "--release"]);
  return join(cargoTargetFolder(), "release/stepopt");
}

/** What a program makes of its input; undefined if it fails, or takes too long. Every byte is one character. */
export function pipe(program: string, args: string[], input = "", seconds = 60): string | undefined {
  const options = { input, encoding: "latin1", timeout: seconds * 1000, maxBuffer: Infinity } as const;
  const { status, stdout } = spawnSync(program, args, options);
  return status === 0 ? stdout : undefined;
}

export function opt(input: string, ...flags: string[]): string | undefined {
  return pipe("opt-22", ["-S", ...flags], input);
}

export function clang(source: string, ...flags: string[]): string {
  const args = ["-w", "-S", "-emit-llvm", ...flags, "-x", "c", "-", "-o", "-"];
  return (
    pipe("clang-22", args, source) ?? fail("clang-22 failed. Are it, libstb-dev and libcsmith-dev installed?")
  );
}

/** As the front end leaves it, without the marks of -O0. */
export const UNOPTIMIZED = ["-O1", "-Xclang", "-disable-llvm-passes"];

export function stbImage(flags: string[]): string {
  return clang("#define STB_IMAGE_IMPLEMENTATION\n#include <stb/stb_image.h>\n", ...flags);
}

/** 20,000 lines of real code, ready for the main passes. */
export function preparedImage(): string {
  return (
    opt(stbImage(UNOPTIMIZED), "-passes=sroa,early-cse,simplifycfg,loop-mssa(licm)") ?? fail("opt-22 failed")
  );
}
