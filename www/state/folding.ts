// Folding and unfolding by hand.

import { batch } from "@preact/signals";
import type { BlockBox } from "../engine/types.ts";
import { visit } from "./visit.ts";

export function foldBlock(id: number): void {
  visit.foldedBlocks.value = [...visit.foldedBlocks.value, id];
}

export function foldLoop(header: number): void {
  visit.foldedLoops.value = [...visit.foldedLoops.value, header];
}

/** Whoever folded it, the user or the window's size. */
export function unfoldBlock({ id, standsFor }: BlockBox): void {
  batch(() => {
    visit.foldedBlocks.value = visit.foldedBlocks.value.filter((other) => other !== id);
    visit.foldedLoops.value = visit.foldedLoops.value.filter((other) => other !== id);
    if (standsFor === 0) visit.unfoldedBlocks.value = [...visit.unfoldedBlocks.value, id];
  });
}

export function toggleFunction(name: string): void {
  const others = visit.unfoldedFunctions.value.filter((other) => other !== name);
  visit.unfoldedFunctions.value = visit.unfoldedFunctions.value.includes(name) ? others : [...others, name];
}
