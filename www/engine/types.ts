// The engine's types, which are generated from Rust, and the one that the page builds from them.

import type { AnswerKind, Notation, Stage } from "../../src/web/types";

export type * from "../../src/web/types";

/** All that decides what a run does, and how it is written. */
export interface Program {
  source: string;
  stages: Stage[];
  notation: Notation;
  /** For a log of LLVM's, the number of the pass in whose place ours is run. */
  inside: number | null;
  /** For a task in `source`, the student's analysis or rules, which are run in the place of `stages`. */
  answer: { kind: AnswerKind; text: string } | null;
}
