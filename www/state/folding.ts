// Folding and unfolding by hand. The document names each block by its anchor, so a fold outlives an edit.

import { batch, type Signal } from "@preact/signals";
import { engine } from "../engine/engine.ts";
import type { BlockAnchor, BlockBox } from "../engine/types.ts";
import { doc } from "./document.ts";
import { person } from "./person.ts";
import { isOfThisVisit, picture } from "./results.ts";
import { isSameData } from "./store.ts";
import { isAttempting } from "./task.ts";
import { visit } from "./visit.ts";

/** An attempt's graph is no part of the document, and its ids are its own. */
function showsAttempt(): boolean {
  return isAttempting.value && !person.isPresenting.value;
}

async function withAnchor(id: number, change: (anchor: BlockAnchor) => void): Promise<void> {
  const run = picture.value?.run;
  if (!run || showsAttempt()) return;
  // If an edit cancels the call, the block that was clicked is gone from the screen too.
  const anchor = await engine.ask(run.program, "blockAnchor", id).catch(() => null);
  if (anchor && isOfThisVisit(run)) batch(() => change(anchor));
}

function remove(anchors: Signal<BlockAnchor[]>, anchor: BlockAnchor): void {
  anchors.value = anchors.value.filter((other) => !isSameData(other, anchor));
}

function add(anchors: Signal<BlockAnchor[]>, anchor: BlockAnchor): void {
  remove(anchors, anchor);
  anchors.value = [...anchors.value, anchor];
}

export function foldBlock(id: number): void {
  void withAnchor(id, (anchor) => {
    remove(doc.unfoldedBlocks, anchor);
    add(doc.foldedBlocks, anchor);
  });
}

export function foldLoop(header: number): void {
  void withAnchor(header, (anchor) => add(doc.foldedLoops, anchor));
}

/** Unfolds a block, whether the user or the window's size has folded it. */
export function unfoldBlock({ id, standsFor }: BlockBox): void {
  if (showsAttempt()) visit.unfoldedInAttempt.value = [...visit.unfoldedInAttempt.value, id];
  void withAnchor(id, (anchor) => {
    remove(doc.foldedBlocks, anchor);
    remove(doc.foldedLoops, anchor);
    if (standsFor === 0) add(doc.unfoldedBlocks, anchor);
  });
}

export function toggleFunction(name: string): void {
  const others = doc.unfoldedFunctions.value.filter((other) => other !== name);
  doc.unfoldedFunctions.value = doc.unfoldedFunctions.value.includes(name) ? others : [...others, name];
}
