// The engine's types, which are generated from Rust, and the few that the page builds from them.

import type { AlignedTable, Scene, Sides, Stage, TextDiff } from "../../src/web/types";

export type * from "../../src/web/types";

/** All that decides what a run does. */
export interface Program {
  source: string;
  stages: Stage[];
}

/** One step, in one of the three views, or with its regions lined up. */
export type Drawing =
  | { view: "graph"; scene: Scene }
  | { view: "sides"; sides: Sides }
  | { view: "text"; diff: TextDiff }
  | { view: "aligned"; table: AlignedTable };
