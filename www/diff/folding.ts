// Splits a long diff into the parts worth showing and those to fold away.

import type { DiffLine } from "../engine/types.ts";

/** Lines shown on each side of one that matters. With this many, a slide-sized function never folds. */
const CONTEXT = 30;
const SHORTEST_FOLD = 20;

export interface Hunk {
  /** The index of its first line in the diff. */
  start: number;
  lines: DiffLine[];
  isFolded: boolean;
}

export function hunksOf(lines: DiffLine[], matters: (line: DiffLine) => boolean): Hunk[] {
  const isNear = lines.map(() => false);
  lines.forEach((line, index) => {
    if (index === 0 || matters(line)) isNear.fill(true, Math.max(0, index - CONTEXT), index + CONTEXT + 1);
  });
  const starts = [...isNear.keys()].filter((index) => isNear[index] !== isNear[index - 1]);
  return starts.map((start, index) => {
    const run = lines.slice(start, starts[index + 1]);
    return { start, lines: run, isFolded: !isNear[start] && run.length >= SHORTEST_FOLD };
  });
}
