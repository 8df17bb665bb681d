// A run's decisions as the page lists them, and how one is recognised in the next run.

import type { DecisionEntry, Outline } from "../engine/types.ts";

export interface Decision extends DecisionEntry {
  stage: number;
  pass: string;
  /** The same in a run with other options, whatever the verdict is there. */
  key: string;
  /** The decisions that are folded under this one. */
  footnotes: Decision[];
}

/** In the order in which they were made, the footnotes among them. */
export function decisionsOf(outline: Outline): Decision[] {
  const namesakes = new Map<string, number>();
  const decisions = outline.stages
    .flatMap(({ pass, decisions }, stage) => decisions.map((entry) => ({ ...entry, stage, pass })))
    .sort((a, b) => a.index - b.index)
    .map((entry): Decision => {
      const { stage, subjectKind, subject, ledgers } = entry;
      const name = [
        stage,
        entry.function,
        subjectKind,
        subject.sourceLine ?? subject.text,
        ledgers.length > 0,
      ].join();
      const ordinal = namesakes.get(name) ?? 0;
      namesakes.set(name, ordinal + 1);
      return { ...entry, key: `${name}#${ordinal}`, footnotes: [] };
    });
  for (const decision of decisions) {
    if (decision.under !== null) decisions[decision.under]?.footnotes.push(decision);
  }
  return decisions;
}
