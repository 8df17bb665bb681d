// Moving along the run: by hand, or by playing it.

import { batch, computed, effect } from "@preact/signals";
import type { DecisionEntry, Mention, StepEntry } from "../engine/types.ts";
import { doc, forgetStepChoices, program } from "./document.ts";
import { person } from "./person.ts";
import { currentStep, isOfThisVisit, keptFunction, picture, run, step } from "./results.ts";
import { beginStep, visit } from "./visit.ts";

/** Long enough to read a title and see what moved. */
const PLAY_MILLISECONDS = 2400;

/** The steps that the timeline offers, pass by pass: all of them, or those that touch the chosen function. */
export const route = computed<{ pass: string; steps: StepEntry[] }[]>(() => {
  const name = keptFunction.value;
  return (run.value?.outline.stages ?? []).map(({ pass, steps }) => ({
    pass,
    steps: name === null ? steps : steps.filter((entry) => entry.functions.includes(name)),
  }));
});

function ascending(numbers: number[]): number[] {
  return numbers.toSorted((a, b) => a - b);
}

/** The numbers of the route's steps, after the input's zero. */
const stops = computed(() =>
  ascending([0, ...route.value.flatMap(({ steps }) => steps.map((entry) => entry.number))]),
);

export const nextStop = computed(() => stops.value.find((number) => number > step.value));
export const previousStop = computed(() => stops.value.findLast((number) => number < step.value));

/** In predict mode, what lies beyond is hidden. */
export const furthestStep = computed(() =>
  person.isPredicting.value ? Math.max(visit.unlockedStep.value, step.value) : Infinity,
);

export function togglePredicting(): void {
  batch(() => {
    person.isPredicting.value = !person.isPredicting.value;
    visit.unlockedStep.value = step.value;
  });
}

function show(number: number): void {
  // The last document's run stays on screen until this one's has come, but its steps are not this one's.
  if (!isOfThisVisit(run.value)) return;
  if (number > furthestStep.peek()) {
    visit.isPlaying.value = false;
    return;
  }
  batch(() => {
    beginStep();
    forgetStepChoices();
    step.value = number;
    doc.step.value = currentStep.value?.anchor ?? null;
    visit.wantedStep.value = doc.step.value;
  });
}

export function goTo(number: number | undefined): void {
  visit.isPlaying.value = false;
  if (number !== undefined) show(number);
}

export const canGoForward = computed(
  () => nextStop.value !== undefined && nextStop.value <= furthestStep.value,
);

export const goForward = (): void => goTo(nextStop.value);
export const goBack = (): void => goTo(previousStop.value);
export const goToInput = (): void => goTo(0);
export const goToEnd = (): void => goTo(stops.value.at(-1));

const passStarts = computed(() => ascending(route.value.flatMap(({ steps }) => steps[0]?.number ?? [])));

export const goToNextPass = (): void =>
  goTo(passStarts.value.find((number) => number > step.value) ?? stops.value.at(-1));
export const goToPreviousPass = (): void =>
  goTo(passStarts.value.findLast((number) => number < step.value) ?? 0);

/** Shows the program as the pass saw it when it decided, and the thing that it speaks of. */
export function goToDecision(decision: DecisionEntry, mention: Mention): void {
  batch(() => {
    goTo(decision.step);
    doc.shownFunction.value = mention.function;
    visit.pointedAt.value = mention.id;
    doc.aligned.value = false;
  });
}

/** Shows the regions that a decision compares. */
export function lineUp(decision: DecisionEntry): void {
  batch(() => {
    goTo(decision.step);
    doc.alignedDecision.value = decision.index;
    doc.aligned.value = true;
  });
}

export function chooseFunction(name: string | null): void {
  batch(() => {
    doc.function.value = name;
    goTo(stops.value.findLast((number) => number <= step.value));
  });
}

export function togglePlay(): void {
  batch(() => {
    visit.isPlaying.value = !visit.isPlaying.value;
    if (visit.isPlaying.value) show(nextStop.value ?? 0);
  });
}

// A step's time starts once it is drawn, so a slow machine skips nothing.
effect(() => {
  if (!visit.isPlaying.value || picture.value?.request.step !== step.value) return undefined;
  const next = nextStop.value;
  if (next === undefined) {
    visit.isPlaying.value = false;
    return undefined;
  }
  const timer = setTimeout(() => show(next), PLAY_MILLISECONDS / person.playSpeed.value);
  return () => clearTimeout(timer);
});

program.subscribe(() => (visit.isPlaying.value = false));
