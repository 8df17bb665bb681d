// What the engine makes of the workspace. One loop asks one question at a time, always about the newest
// state, so an old answer cannot overtake a new one and fast typing or scrubbing builds no queue.

import { batch, computed, signal } from "@preact/signals";
import { Cancelled, cancelStaleJobs, lastFault } from "../engine/client.ts";
import { messageOf } from "../engine/connection.ts";
import { engine } from "../engine/engine.ts";
import { drawWithForesight, stopForesight } from "../engine/foresight.ts";
import type {
  Drawing,
  Lesson,
  Link,
  Outcome,
  Outline,
  Problem,
  Program,
  SceneRequest,
  StepEntry,
  View,
} from "../engine/types.ts";
import {
  foldedBlocks,
  foldedLoops,
  forgetIds,
  glancedFunction,
  linedUpDecision,
  pointedAt,
  room,
  selection,
  unfolded,
  unfoldedFunctions,
  wantsAlignment,
} from "./attention.ts";
import { type Decision, decisionsOf, tunedDecision } from "./decisions.ts";
import { notify } from "./notices.ts";
import { isHeatDismissed, laidCounts, pickedEdge, visits } from "./overlay.ts";
import { analysis, chosenFunction, detail, heat, opening, program, view, wantedStep } from "./workspace.ts";

export interface Run {
  program: Program;
  opening: number;
  outline: Outline;
  warnings: string[];
  dumps: Outcome["dumps"];
  /** The one that the text itself opens with. */
  lesson: Lesson | null;
  /** Step `n` is at index `n - 1`. */
  steps: StepEntry[];
  decisions: Decision[];
}

interface Order {
  run: Run;
  view: View;
  request: SceneRequest;
  /** Where there is one, its regions are drawn in place of the view. */
  alignment: Alignable | undefined;
}

/** A decision that lines up regions, by its index, or else the step on screen. */
interface Alignable {
  decision: number | null;
}

export interface Picture {
  run: Run;
  request: SceneRequest;
  drawing: Drawing;
}

/** The last run that had no problem. */
export const run = signal<Run | null>(null);
export const problems = signal<Problem[]>([]);
/** The number of the step on screen. Zero is the input. */
export const step = signal(0);
export const picture = signal<Picture | null>(null);
export const isBusy = signal(false);

export const currentStep = computed(() => run.value?.steps[step.value - 1]);

const readableNames = computed(() => new Map(run.value?.outline.readableNames));

/** A global's name, without its `@`, as its author wrote it. */
export function readable(name: string): string {
  return readableNames.value.get(name) ?? name;
}

function ifDefined(name: string | null): string | null {
  return run.value?.outline.functions.some((entry) => entry.name === name) ? name : null;
}

/** The chosen function, unless an edit has done away with it. */
export const keptFunction = computed(() => ifDefined(chosenFunction.value));
const askedFunction = computed(() => ifDefined(glancedFunction.value) ?? keptFunction.value);

/** The function that is on screen. */
export const shownFunction = computed(
  () => askedFunction.value ?? currentStep.value?.anchor.function ?? run.value?.outline.openingFunction,
);

/** All that is on screen. */
export const link = computed<Link>(() => {
  const isRun = run.value?.program === program.value;
  return {
    ...program.value,
    view: view.value,
    detail: detail.value,
    heat: heat.value,
    analysis: analysis.value,
    function: isRun ? askedFunction.value : chosenFunction.value,
    step: isRun ? (currentStep.value?.anchor ?? null) : wantedStep.value,
  };
});

export const showsHeat = computed(
  () => heat.value || (currentStep.value?.showsHeat === true && !isHeatDismissed.value),
);

/** What there is to line up at this step. Where the run ends on a near miss, that is the lesson. */
export const alignable = computed<Alignable | undefined>(() => {
  if (linedUpDecision.value !== null) return { decision: linedUpDecision.value };
  if (currentStep.value?.isAligned) return { decision: null };
  if (step.value !== run.value?.steps.length) return undefined;
  const last = run.value.decisions.find((it) => it.isAligned && it.under === null && it.step === step.value);
  return last && { decision: last.index };
});

/** A step that only points has no change to show, so its regions take the graph's place. */
export const showsAlignment = computed(
  () =>
    alignable.value !== undefined &&
    (wantsAlignment.value ?? (view.value === "graph" && !currentStep.value?.changesIr)),
);

/** A shorter function is drawn whole, so the cursor may move in it without a new picture. */
const LONG_FUNCTION = 60;

const cursorLine = computed(() => {
  const picked = selection.value;
  const lines = run.value?.outline.functions.find(({ name }) => name === shownFunction.value)?.source;
  return picked?.from === "editor" && lines && lines.last - lines.first > LONG_FUNCTION ? picked.line : null;
});

const order = computed<Order | null>(() => {
  if (!run.value || !room.value) return null;
  const { width, height } = room.value;
  const request = {
    step: step.value,
    function: askedFunction.value,
    detail: detail.value,
    reveal: pointedAt.value === null ? unfolded.value : [...unfolded.value, pointedAt.value],
    line: cursorLine.value,
    foldedBlocks: foldedBlocks.value,
    foldedLoops: foldedLoops.value,
    unfoldedFunctions: unfoldedFunctions.value,
    // With several functions, before stands above after.
    room: { width, height: view.value === "sides" ? Math.floor(height / 2) - 2 : height },
    heat: showsHeat.value,
    counts: laidCounts.value,
    analysis: view.value === "text" ? null : analysis.value,
    visits: visits.value,
  };
  return {
    run: run.value,
    view: view.value,
    request,
    alignment: showsAlignment.value ? alignable.value : undefined,
  };
});

function report(found: Problem[]): void {
  batch(() => {
    problems.value = found;
    // The last good picture helps with an edit, but would mislead about another document.
    if (run.value?.opening !== opening.value) {
      run.value = null;
      picture.value = null;
      step.value = 0;
    }
  });
}

async function runProgram(asked: Program): Promise<void> {
  stopForesight();
  const { outline, diagnostics, warnings, dumps, lesson } = await engine.run(asked);
  const found = outline && wantedStep.value && (await engine.findStep(asked, wantedStep.value));
  if (asked !== program.value) return;
  if (!outline) {
    report(diagnostics);
    return;
  }
  batch(() => {
    if (run.value?.opening !== opening.value) {
      glancedFunction.value = null;
      selection.value = null;
      unfoldedFunctions.value = [];
      tunedDecision.value = null;
      wantsAlignment.value = null;
      if (found?.notice) notify(found.notice);
    }
    forgetIds();
    laidCounts.value = null;
    pickedEdge.value = null;
    visits.value = null;
    // Loop passes that share a walk take turns on each loop, so their steps interleave.
    const steps = outline.stages.flatMap((stage) => stage.steps).sort((a, b) => a.number - b.number);
    const decisions = decisionsOf(outline);
    run.value = {
      program: asked,
      opening: opening.value,
      outline,
      warnings,
      dumps,
      lesson,
      steps,
      decisions,
    };
    const tuned = decisions.find(({ key }) => key === tunedDecision.value);
    step.value = tuned?.step ?? found?.step ?? 0;
    if (tuned) wantedStep.value = currentStep.value?.anchor ?? null;
    problems.value = [];
  });
}

async function draw({ run, view, request, alignment }: Order): Promise<void> {
  const drawing = alignment
    ? engine.align(run.program, { ...alignment, step: request.step, detail: request.detail })
    : drawWithForesight(run.program, view, request);
  picture.value = { run, request, drawing: await drawing };
}

let lastProgram: Program | undefined;
let lastOrder: Order | undefined;

async function catchUp(): Promise<void> {
  isBusy.value = true;
  for (;;) {
    try {
      if (program.value !== lastProgram) await runProgram((lastProgram = program.value));
      else if (order.value && order.value !== lastOrder) await draw((lastOrder = order.value));
      else break;
    } catch (error) {
      if (error instanceof Cancelled) {
        lastProgram = lastOrder = undefined;
        continue;
      }
      report([{ message: `${messageOf(error)} Your text is safe, and an edit tries again.`, place: null }]);
    }
  }
  isBusy.value = false;
}

export function followWorkspace(): void {
  lastFault.subscribe(
    (fault) => fault && notify(`${fault.cause} It has been restarted, and your text is safe.`),
  );
  program.subscribe(cancelStaleJobs);
  const wanted = computed(() => [program.value, order.value]);
  wanted.subscribe(() => {
    if (!isBusy.value) void catchUp();
  });
}
