// What the engine makes of the document. One loop asks one question at a time, always about the newest
// state, so an old answer cannot overtake a new one and fast typing or scrubbing builds no queue.

import { batch, computed, signal } from "@preact/signals";
import { Cancelled, cancelStaleJobs, lastFault } from "../engine/client.ts";
import { messageOf } from "../../package/message.ts";
import { engine } from "../engine/engine.ts";
import { type Alignable, drawAndPrepareNext, type Order, stopDrawingAhead } from "../engine/draw-ahead.ts";
import type {
  Drawing,
  FoundStep,
  Lesson,
  Outcome,
  Outline,
  Problem,
  Program,
  SceneRequest,
  Size,
  Summary,
  StepEntry,
} from "../engine/types.ts";
import { type Decision, decisionsOf } from "./decisions.ts";
import { doc, forgetPictureChoices } from "./document.ts";
import { program } from "./program.ts";
import { notify } from "./notices.ts";
import { person } from "./person.ts";
import { INPUT, nearestPosition, orderOf, preparationAround, stopsOf } from "./stops.ts";
import { isTaskPending } from "./task.ts";
import { beginRun, visit } from "./visit.ts";

export interface Run {
  program: Program;
  /** The visit that it was made in. */
  visitId: number;
  outline: Outline;
  warnings: string[];
  /** The one that the text itself opens with. */
  lesson: Lesson | null;
  stageMilliseconds: number[];
  /** Step `n` is at index `n - 1`. */
  steps: StepEntry[];
  decisions: Decision[];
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

/** How large a picture can be and still be read, in multiples of its font size. */
export const room = signal<Size | null>(null);

/** Another document's run stays on screen until this one's has come. */
export function isOfThisVisit(made: Run | null): boolean {
  return made?.visitId === visit.id.value;
}

export const currentStep = computed(() => run.value?.steps[step.value - 1]);

/** What is on screen in the place of the current step, if anything is. */
export const summary = signal<Summary | null>(null);

/** The step whose marks and words are on screen. */
export const shownStep = computed(() => (summary.value === null ? currentStep.value : undefined));

const readableNames = computed(() => new Map(run.value?.outline.readableNames));

/** The name of a global or a block, without its sigil, as its author wrote it. */
export function readable(name: string): string {
  return readableNames.value.get(name) ?? name;
}

function ifDefined(name: string | null): string | null {
  return run.value?.outline.functions.some((entry) => entry.name === name) ? name : null;
}

/** The chosen function, unless an edit has done away with it. */
export const keptFunction = computed(() => ifDefined(doc.function.value));
const askedFunction = computed(() => ifDefined(doc.shownFunction.value) ?? keptFunction.value);

/** A preparation is open while one of its own steps is on screen. */
const openedPreparation = computed(() =>
  run.value && shownStep.value ? preparationAround(run.value, step.value)?.[1] : undefined,
);

export const stops = computed(() =>
  run.value ? stopsOf(run.value, keptFunction.value, openedPreparation.value) : [INPUT],
);

/** Where the screen is among the stops, as a number to compare them with. */
export const here = computed(() => orderOf({ step: step.value, summary: summary.value }));

export const nextStop = computed(() => stops.value.find((stop) => orderOf(stop) > here.value));

/** A preparation shows the function that the next step is about. */
const leadingStep = computed(
  () => (summary.value === "preparation" ? run.value?.steps[step.value] : undefined) ?? currentStep.value,
);

/** The function that is on screen. */
export const shownFunction = computed(
  () => askedFunction.value ?? leadingStep.value?.anchor.function ?? run.value?.outline.openingFunction,
);

export const showsHeat = computed(
  () => doc.heat.value || (shownStep.value?.showsHeat === true && !doc.heatDismissed.value),
);

/** What a step lines up by itself. Where the run ends on a near miss, that is the lesson. */
function alignableAt({ steps, decisions }: Run, number: number): Alignable | undefined {
  if (steps[number - 1]?.isAligned) return { decision: null };
  if (number !== steps.length) return undefined;
  const last = decisions.find((it) => it.isAligned && it.under === null && it.step === number);
  return last && { decision: last.index };
}

/** A step that only points has no change to show, so its regions take the graph's place. */
function prefersAlignment(entry: StepEntry | undefined): boolean {
  return doc.view.value === "graph" && !entry?.changesIr;
}

/** What there is to line up at the step on screen. */
export const alignable = computed<Alignable | undefined>(() => {
  if (summary.value !== null) return undefined;
  // A link may name a decision that this run makes elsewhere, or not at all.
  const index = doc.alignedDecision.value;
  const chosen = index === null ? undefined : run.value?.decisions.find((it) => it.index === index);
  if (chosen?.isAligned && chosen.step === step.value) return { decision: index };
  return run.value ? alignableAt(run.value, step.value) : undefined;
});

export const showsAlignment = computed(
  () => alignable.value !== undefined && (doc.aligned.value ?? prefersAlignment(currentStep.value)),
);

/** A shorter function is drawn whole, so the cursor may move in it without a new picture. */
const LONG_FUNCTION = 60;

const cursorLine = computed(() => {
  const picked = visit.selection.value;
  const lines = run.value?.outline.functions.find(({ name }) => name === shownFunction.value)?.source;
  return picked?.from === "editor" && lines && lines.last - lines.first > LONG_FUNCTION ? picked.line : null;
});

/** The room that a caption takes above each of two pictures, in multiples of the font size. */
const CAPTION = 2;

function fitting({ width, height }: Size, shown: Summary | null): Pick<SceneRequest, "room" | "isSlide"> {
  const isSlide = person.isPresenting.value;
  // The result is there to be seen at a glance, so it is fitted as a slide is.
  if (shown === "result") return { room: { width: width - 1, height: height - CAPTION }, isSlide: true };
  if (doc.view.value !== "sides" || shown !== null) return { room: { width, height }, isSlide };
  if (isSlide) return { room: { width: Math.floor(width / 2) - 1, height: height - CAPTION }, isSlide };
  // With several functions, before stands above after.
  return { room: { width, height: Math.floor(height / 2) - CAPTION }, isSlide };
}

/** The picture that is wanted. */
export const order = computed<(Order & { run: Run }) | null>(() => {
  if (!run.value || !room.value) return null;
  const request = {
    step: step.value,
    summary: summary.value,
    function: askedFunction.value,
    detail: doc.detail.value,
    reveal: visit.pointedAt.value === null ? [] : [visit.pointedAt.value],
    line: cursorLine.value,
    foldedBlocks: doc.foldedBlocks.value,
    foldedLoops: doc.foldedLoops.value,
    unfoldedBlocks: doc.unfoldedBlocks.value,
    unfoldedFunctions: doc.unfoldedFunctions.value,
    ...fitting(room.value, summary.value),
    heat: showsHeat.value,
    counts: visit.laidCounts.value,
    analysis: doc.view.value === "text" ? null : doc.analysis.value,
    fact: visit.chosenFact.value,
  };
  return {
    run: run.value,
    view: doc.view.value,
    request,
    alignment: showsAlignment.value ? alignable.value : undefined,
  };
});

/** The picture that Next would ask for. The choices made for one step do not carry over to it. */
function orderAfter({ view, request }: Order, run: Run): Order | undefined {
  const next = nextStop.value;
  if (!next || !room.value) return undefined;
  const { step, summary } = next;
  const entry = summary === null ? run.steps[step - 1] : undefined;
  const heat = doc.heat.value || entry?.showsHeat === true;
  const choices = { function: keptFunction.value, reveal: [], heat, fact: null };
  return {
    view,
    request: { ...request, step, summary, ...fitting(room.value, summary), ...choices },
    alignment: entry && prefersAlignment(entry) ? alignableAt(run, step) : undefined,
  };
}

function report(found: Problem[]): void {
  batch(() => {
    problems.value = found;
    // The last good picture helps with an edit, but would mislead about another document.
    if (!isOfThisVisit(run.value)) {
      run.value = null;
      picture.value = null;
      step.value = 0;
      summary.value = null;
    }
  });
}

async function runProgram(asked: Program): Promise<void> {
  stopDrawingAhead();
  const outcome = await engine.run(asked);
  const wanted = visit.wantedStep.value;
  const found = outcome.outline && wanted && (await engine.ask(asked, "findStep", wanted));
  if (asked === program.value) showOutcome(asked, outcome, found);
}

/** Makes the outcome the run on screen, at the step that was found, or else reports its problems. */
export function showOutcome(asked: Program, outcome: Outcome, found: FoundStep | null): void {
  const { outline, diagnostics, warnings, lesson, stageMilliseconds } = outcome;
  if (!outline) {
    report(diagnostics);
    return;
  }
  batch(() => {
    // A document's first run is the one that its link speaks of.
    const last = isOfThisVisit(run.value) ? run.value?.program : undefined;
    // Another notation changes no step, so the choices that point into one still hold.
    if (
      last &&
      (last.source !== asked.source || last.stages !== asked.stages || last.inside !== asked.inside)
    )
      forgetPictureChoices();
    if (!last && found?.notice && doc.summary.value !== "result") notify(found.notice);
    const wantedNumber = visit.wantedNumber.value;
    beginRun();
    // Loop passes that share a walk take turns on each loop, so their steps interleave.
    const steps = outline.stages.flatMap((stage) => stage.steps).sort((a, b) => a.number - b.number);
    const decisions = decisionsOf(outline);
    run.value = {
      program: asked,
      visitId: visit.id.value,
      outline,
      warnings,
      lesson,
      stageMilliseconds,
      steps,
      decisions,
    };
    const tuned = decisions.find(({ key }) => key === visit.tunedDecision.value);
    // Whoever has not stepped through an answer wants to see what comes of it.
    const opening = asked.answer && !person.isPredicting.value ? steps.length : 0;
    const wanted = tuned
      ? { step: tuned.step, summary: null }
      : { step: found?.step ?? Math.min(wantedNumber ?? opening, steps.length), summary: doc.summary.value };
    const position = nearestPosition(run.value, wanted);
    step.value = position.step;
    summary.value = doc.summary.value = position.summary;
    visit.unlockedStep.value = step.value;
    doc.step.value = asked.answer && !found ? null : (currentStep.value?.anchor ?? null);
    if (tuned || wantedNumber !== null) visit.wantedStep.value = doc.step.value;
    problems.value = [];
  });
}

async function draw({ run, ...wanted }: Order & { run: Run }): Promise<void> {
  const drawing = await drawAndPrepareNext(run.program, wanted, orderAfter(wanted, run));
  picture.value = { run, request: wanted.request, drawing };
}

let lastProgram: Program | undefined;
let lastOrder: Order | undefined;

async function catchUp(): Promise<void> {
  isBusy.value = true;
  for (;;) {
    try {
      if (isTaskPending.value) break;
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

export function followDocument(): void {
  lastFault.subscribe(
    (fault) => fault && notify(`${fault.cause} It has been restarted, and your text is safe.`),
  );
  program.subscribe(cancelStaleJobs);
  const wanted = computed(() => [program.value, order.value, isTaskPending.value]);
  wanted.subscribe(() => {
    if (!isBusy.value) void catchUp();
  });
}
