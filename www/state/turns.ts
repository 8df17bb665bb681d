// A long run, cut into turns: the work of one pass on one function, without a break.

import { computed } from "@preact/signals";
import { run, step, stops } from "./results.ts";
import { isLong, runsOf, type Stop } from "./stops.ts";

export interface Turn {
  pass: string;
  function: string;
  first: Stop;
  lastStep: number;
  /** How many instructions the turn adds to the module. It is negative if it removes some. */
  growth: number;
}

/** A short run has none. */
export const turns = computed<Turn[]>(() => {
  if (!run.value || !isLong(run.value)) return [];
  const { log, stages, sizes } = run.value.outline;
  const own = stops.value.filter(({ stage }) => stage !== null);
  return runsOf(own, (a, b) => !log && a.stage === b.stage && a.function === b.function).flatMap((turn) => {
    const [first] = turn;
    if (!first) return [];
    const lastStep = turn.at(-1)?.step ?? first.step;
    const pass = log ? first.title : (stages[first.stage ?? 0]?.pass ?? "");
    const growth = (sizes[lastStep] ?? 0) - (sizes[first.step - 1] ?? 0);
    return { pass, function: first.function ?? "", first, lastStep, growth };
  });
});

export const currentTurn = computed(() =>
  turns.value.find(({ first, lastStep }) => first.step <= step.value && step.value <= lastStep),
);
