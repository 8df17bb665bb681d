// Where the adaptors of a pipeline open and close, among its passes.

import type { Scope, Stage } from "../engine/types.ts";

function sharedDepth(a: Scope[] = [], b: Scope[] = []): number {
  const depth = a.findIndex(({ adaptor, id }, at) => adaptor !== b[at]?.adaptor || id !== b[at].id);
  return depth < 0 ? a.length : depth;
}

/** Gives what stands before and after the pass at `index`, such as `cgscc(function(` and `)`. */
export function parenthesesAround(stages: Stage[], index: number): { opening: string; closing: string } {
  const within = stages[index]?.within ?? [];
  const opened = within.slice(sharedDepth(within, stages[index - 1]?.within));
  const closed = within.slice(sharedDepth(within, stages[index + 1]?.within));
  return { opening: opened.map(({ adaptor }) => `${adaptor}(`).join(""), closing: ")".repeat(closed.length) };
}
