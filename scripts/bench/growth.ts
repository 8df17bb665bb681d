// What ten times the input costs: natively, and in the page's engine, which records every step.

import { readFileSync } from "node:fs";
import type { Outcome } from "#engine";
import { MAIN_PASSES, pipe } from "../llvm.ts";
import { cases, chain } from "../shapes.ts";
import { fail } from "../shell.ts";
import { freshEngine } from "./engine.ts";
import { inTurns, mebibytes, milliseconds, saved } from "./timing.ts";

/** In a new instance, whose memory has grown for this run alone. */
async function recorded(
  passes: string,
  file: string,
): Promise<{ time: number; bytes: number; steps: number }> {
  const { engine, memory } = await freshEngine();
  const [playground, source] = [new engine.Playground(), readFileSync(file, "utf8")];
  const start = performance.now();
  const { outline } = JSON.parse(
    playground.run(source, engine.parsePipeline(passes), "llvm", null).json,
  ) as Outcome;
  return {
    time: performance.now() - start,
    bytes: memory.buffer.byteLength,
    steps: outline?.stepCount ?? NaN,
  };
}

function copies(module: string, count: number): string {
  const files = Array.from({ length: count }, (_, at) =>
    saved(`copy${at}.ll`, module.replaceAll("@stbi", `@c${at}`)),
  );
  return pipe("llvm-link-22", ["-S", ...files]) ?? fail("llvm-link-22 failed");
}

export async function growth(command: string, image: string): Promise<void> {
  const shapes: [string, (scale: number) => string][] = [
    ["more functions", (scale) => copies(image, scale)],
    ["more blocks in a chain", (scale) => chain(10_000 * scale)],
    ["more cases", (scale) => cases(1000 * scale)],
  ];
  for (const [name, make] of shapes) {
    const [small, large] = [saved("small.ll", make(1)), saved("large.ll", make(10))];
    for (const passes of MAIN_PASSES) {
      const [a, b] = await inTurns(
        3,
        () => milliseconds(command, passes, small),
        () => milliseconds(command, passes, large),
      );
      const memory = mebibytes(command, passes, large) / mebibytes(command, passes, small);
      const [few, many] = [await recorded(passes, small), await recorded(passes, large)];
      console.log(`${name}, ${passes}
  native    time ${(b / a).toFixed(1)}×, memory ${memory.toFixed(1)}×
  recorded  time ${(many.time / few.time).toFixed(1)}×, memory ${(many.bytes / few.bytes).toFixed(1)}×, for ${few.steps} and ${many.steps} steps`);
    }
  }
}
