// The lines of the C that are pointed at, which tie the C and the picture together in both directions.

import { computed } from "@preact/signals";
import { selectedBlocks } from "./blocks.ts";
import { doc } from "./document.ts";
import { run, shownStep } from "./results.ts";
import { isCAhead } from "./texts.ts";
import { visit } from "./visit.ts";

/** The picture's line numbers are those of the C that it was compiled from. */
const areLinesTrue = computed(
  () => doc.c.value !== null && !isCAhead.value && run.value?.program.source === doc.source.value,
);

/** The line of the C whose instructions are lit: that under the pointer, or else that of the cursor. */
export const litCLine = computed(() => {
  const picked = visit.selection.value;
  const line = visit.hoveredCLine.value ?? (picked?.from === "c" ? picked.line : null);
  return areLinesTrue.value ? line : null;
});

/** The lines that the step on screen is about. */
export const stepCLines = computed(() => (areLinesTrue.value && shownStep.value?.cLines) || []);

/** The lines of what is under the pointer in the picture, or else of the block that was clicked. */
export const pointedCLines = computed(() => {
  if (!areLinesTrue.value) return [];
  const clicked = visit.selection.value?.from === "graph" ? selectedBlocks.value[0]?.cLines : undefined;
  return visit.hoveredCLines.value ?? clicked ?? [];
});

export function comesFrom({ cLines }: { cLines?: number[] }, line: number | null): boolean {
  return line !== null && cLines !== undefined && cLines.includes(line);
}
