// What the user is looking at just now. None of it is saved.

import { batch, signal } from "@preact/signals";
import type { Size } from "../engine/types.ts";

/** The value or block under the pointer. Its family is its original and all the clones. */
export const hovered = signal<{ id: number; family?: number } | null>(null);

/** A block picked in the graph, or a line picked in the editor. Each panel shows what the other picked. */
export type Selection = { from: "graph"; block: number } | { from: "editor"; line: number };
export const selection = signal<Selection | null>(null);

/** A function shown for the moment, because of the cursor or a decision. The next step ends the glance. */
export const glancedFunction = signal<string | null>(null);

/** The block or instruction that a decision points at. */
export const pointedAt = signal<number | null>(null);

/** The blocks and the functions that the user has unfolded. */
export const unfolded = signal<number[]>([]);
export const unfoldedFunctions = signal<string[]>([]);

/** The blocks that the user has folded, and the headers of such loops. */
export const foldedBlocks = signal<number[]>([]);
export const foldedLoops = signal<number[]>([]);

/** How large a picture can be and still be read, in multiples of its font size. */
export const room = signal<Size | null>(null);

/** The decision whose regions the user has asked to see lined up, by its index. */
export const linedUpDecision = signal<number | null>(null);

/** The user's choice between lined-up regions and the usual view. The next step forgets it. */
export const wantsAlignment = signal<boolean | null>(null);

/** Ids mean nothing in another run. The cursor's line still does. */
export function forgetIds(): void {
  batch(() => {
    hovered.value = null;
    pointedAt.value = null;
    unfolded.value = [];
    foldedBlocks.value = [];
    foldedLoops.value = [];
    linedUpDecision.value = null;
    if (selection.value?.from === "graph") selection.value = null;
  });
}
