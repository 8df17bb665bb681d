// Folding and unfolding by hand.

import { batch } from "@preact/signals";
import type { BlockBox } from "../engine/types.ts";
import { foldedBlocks, foldedLoops, unfolded, unfoldedFunctions } from "./attention.ts";

export function foldBlock(id: number): void {
  foldedBlocks.value = [...foldedBlocks.value, id];
}

export function foldLoop(header: number): void {
  foldedLoops.value = [...foldedLoops.value, header];
}

/** Whoever folded it, the user or the window's size. */
export function unfoldBlock({ id, standsFor }: BlockBox): void {
  batch(() => {
    foldedBlocks.value = foldedBlocks.value.filter((other) => other !== id);
    foldedLoops.value = foldedLoops.value.filter((other) => other !== id);
    if (standsFor === 0) unfolded.value = [...unfolded.value, id];
  });
}

export function toggleFunction(name: string): void {
  const others = unfoldedFunctions.value.filter((other) => other !== name);
  unfoldedFunctions.value = unfoldedFunctions.value.includes(name) ? others : [...others, name];
}
