// The analyses that can be laid over the graph, in the menu's order.

import type { Analysis } from "../engine/types.ts";

/** An analysis with a `stage` can also be a part of the pipeline, where it has steps. */
export const ANALYSES: Record<Analysis, { title: string; legend: string; stage?: string }> = {
  dominators: {
    title: "Dominators",
    legend: "An arrow comes from a block's idom: the last block that every path to it must pass.",
    stage: "dominators",
  },
  "post-dominators": {
    title: "Post-dominators",
    legend: "An arrow leads to a block's ipdom: the first block that every path onwards must pass.",
  },
  frontiers: {
    title: "Dominance frontiers",
    legend: "Arrows lead to the joins where a block's dominance ends, and its definitions need phis.",
  },
  loops: {
    title: "Loop nest",
    legend: "Each block says its part in each loop, which goes by its header; arrows are back edges.",
  },
  liveness: {
    title: "Liveness",
    legend: "A variable is live if a path leads on to a use, with no assignment on the way.",
    stage: "live-variables",
  },
  "def-use": {
    title: "Def-use edges",
    legend: "Arrows lead from each definition to its uses; point at a value to pick out its own.",
  },
  "memory-ssa": {
    title: "MemorySSA",
    legend: "Above each access is the version of memory that it needs, and for a write the one it makes.",
  },
  "known-bits": {
    title: "Known bits",
    legend: "Each bit of an integer is known to be 0 or 1, or else is ?. The highest stands first.",
  },
  ranges: {
    title: "Ranges",
    legend: "An integer lies between two bounds, unless it is poison. A branch narrows them.",
  },
  "call-graph": {
    title: "Call graph",
    legend: "Arrows lead from caller to callee; a dashed function has no body here.",
  },
};

export const ANALYSIS_NAMES = Object.keys(ANALYSES) as Analysis[];
