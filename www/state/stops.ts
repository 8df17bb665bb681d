// The places where the timeline stops: the input, the steps, each folded preparation, and the result.

import type { Outline, StepEntry, Summary } from "../engine/types.ts";

/** A place in a run. A summary has the number of the last step that it stands for. */
export interface Position {
  step: number;
  summary: Summary | null;
}

export interface Stop extends Position {
  /** The place in the pipeline of the pass that takes the step. The input and the summaries have none. */
  stage: number | null;
  /** The function that the step is told from. */
  function: string | null;
  title: string;
  changesIr: boolean;
}

interface Steps {
  outline: Outline;
  steps: StepEntry[];
}

export const INPUT: Stop = {
  step: 0,
  summary: null,
  stage: null,
  function: null,
  title: "The input",
  changesIr: true,
};

/** Positions compare by this number. The result comes after the last step. */
export function orderOf({ step, summary }: Position): number {
  return summary === "result" ? step + 1 : step;
}

/** Gives the first and the last of the steps that only prepare, if `step` is among them. */
export function preparationAround({ outline }: Steps, step: number): [number, number] | undefined {
  return outline.preparations.find(([first, last]) => first <= step && step <= last);
}

function preparingSteps({ outline, steps }: Steps): Map<StepEntry, number> {
  const withTheirLast = outline.preparations.flatMap(([first, last]) =>
    steps.slice(first - 1, last).map((entry): [StepEntry, number] => [entry, last]),
  );
  return new Map(withTheirLast);
}

/** A run that only prepares, or tries something in vain, ends on its reasons instead. */
export function hasResult(run: Steps): boolean {
  // The last step inside a pass of LLVM's is the result.
  if (run.outline.log?.inside) return false;
  const preparing = preparingSteps(run);
  return run.steps.some(
    (entry) => entry.changesIr && !preparing.has(entry) && entry.anchor.stage !== run.outline.idleStage,
  );
}

/** A log or a long pipeline has too many passes to name them all. */
export function isLong({ outline }: Steps): boolean {
  return outline.sizes.length > 0;
}

/** Cuts a list wherever `belongTogether` denies it of two neighbours. */
export function runsOf<T>(items: T[], belongTogether: (a: T, b: T) => boolean): T[][] {
  const runs: T[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    if (run && last !== undefined && belongTogether(last, item)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** A long pipeline leaves out each turn of a pass on a function that only looks and changes nothing. */
function stepsWorthAStop(run: Steps): StepEntry[] {
  if (!isLong(run) || run.outline.log) return run.steps;
  const isOneTurn = ({ anchor: a }: StepEntry, { anchor: b }: StepEntry): boolean =>
    a.stage === b.stage && a.function === b.function;
  return runsOf(run.steps, isOneTurn)
    .filter((turn) => turn.some(({ changesIr }) => changesIr))
    .flat();
}

/**
 * Lists the stops in order, with only the steps that touch the function `kept`, if there is one. Each preparation is
 * folded into one stop, except that which ends with the step `opened`.
 */
export function stopsOf(run: Steps, kept: string | null, opened: number | undefined): Stop[] {
  const preparing = preparingSteps(run);
  const stops = [INPUT];
  for (const entry of stepsWorthAStop(run).filter(
    ({ functions }) => kept === null || functions.includes(kept),
  )) {
    const { number, anchor, title, changesIr } = entry;
    const last = preparing.get(entry);
    if (last === undefined || last === opened)
      stops.push({
        step: number,
        summary: null,
        stage: anchor.stage,
        function: anchor.function,
        title,
        changesIr,
      });
    else if (stops.at(-1)?.step !== last)
      stops.push({ ...INPUT, step: last, summary: "preparation", title: "Prepare" });
  }
  if (stops.length > 1 && hasResult(run))
    stops.push({ ...INPUT, step: run.steps.length, summary: "result", title: "The result" });
  return stops;
}

/** Finds where `wanted` is in a run that an edit may have changed. */
export function nearestPosition(run: Steps, { step, summary }: Position): Position {
  if (summary === "result" && hasResult(run)) return { step: run.steps.length, summary };
  const preparation = summary === "preparation" ? preparationAround(run, step) : undefined;
  return preparation ? { step: preparation[1], summary } : { step, summary: null };
}
