// The blocks on screen, and which of them are selected: the link between graph and editor.

import { computed } from "@preact/signals";
import type { BlockBox, Drawing, LineRange, Scene } from "../engine/types.ts";
import { picture } from "./results.ts";
import { type Selection, visit } from "./visit.ts";

export function scenesOf(drawing: Drawing | undefined): Scene[] {
  if (drawing?.view === "graph") return [drawing.scene];
  return drawing?.view === "sides" ? [drawing.sides.before, drawing.sides.after] : [];
}

/** The scene that shows the program after the step. */
export const latestScene = computed(() => scenesOf(picture.value?.drawing).at(-1));

/** What the chosen analysis says about it. */
export const findings = computed(() => latestScene.value?.findings);

export function blocksOf(scene: Scene): BlockBox[] {
  return scene.graphs.flatMap((graph) => graph.blocks);
}

export function isInFocus(block: BlockBox): boolean {
  return block.inFocus || block.rows.some((row) => row.inFocus);
}

export function holdsLine(range: LineRange | null, line: number): boolean {
  return range !== null && range.first <= line && line <= range.last;
}

function isPicked(block: BlockBox, picked: Selection): boolean {
  if (picked.from === "graph") return block.id === picked.block;
  return picked.from === "c"
    ? (block.cLines?.includes(picked.line) ?? false)
    : holdsLine(block.source, picked.line);
}

/** A line of the editor selects its block and that block's clones. */
export const selectedBlocks = computed(() => {
  const picked = visit.selection.value;
  if (!picked) return [];
  return scenesOf(picture.value?.drawing)
    .flatMap(blocksOf)
    .filter((block) => isPicked(block, picked));
});
