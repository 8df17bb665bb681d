// What is laid over the graph for the moment. The choice of an overlay is part of the workspace.

import { signal } from "@preact/signals";
import type { Counts } from "../engine/types.ts";

/** While there are any, they are drawn in place of probabilities. */
export const laidCounts = signal<Counts | null>(null);

/** The user has turned off the probabilities that this step asks for. The next step forgets it. */
export const isHeatDismissed = signal(false);

/** The edge whose number was clicked, by its blocks' ids, and where in the window that was. */
export const pickedEdge = signal<{ function: string; from: number; to: number; x: number; y: number } | null>(
  null,
);

/** How many visits of blocks an iterating analysis has made. Without a number, it is at its fixed point. */
export const visits = signal<number | null>(null);
