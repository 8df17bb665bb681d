// Moving along the run: by hand, or by playing it.

import { batch, computed, effect, signal } from "@preact/signals";
import type { DecisionEntry, Mention, StepEntry } from "../engine/types.ts";
import { glancedFunction, hovered, linedUpDecision, pointedAt, wantsAlignment } from "./attention.ts";
import { tunedDecision } from "./decisions.ts";
import { isPredicting } from "./mode.ts";
import { isHeatDismissed, pickedEdge, visits } from "./overlay.ts";
import { keptFunction, picture, run, step } from "./results.ts";
import { chosenFunction, program, wantedStep } from "./workspace.ts";

/** Long enough to read a title and see what moved. */
const PLAY_MILLISECONDS = 2400;

export const isPlaying = signal(false);
export const playSpeed = signal(1);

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

const unlocked = signal(0);

/** In predict mode, what lies beyond is hidden. */
export const furthestStep = computed(() =>
  isPredicting.value ? Math.max(unlocked.value, step.value) : Infinity,
);

export function unlock(number: number): void {
  unlocked.value = number;
}

run.subscribe(() => unlock(step.value));
isPredicting.subscribe(() => unlock(step.value));

function show(number: number): void {
  if (number > furthestStep.peek()) {
    isPlaying.value = false;
    return;
  }
  batch(() => {
    step.value = number;
    wantedStep.value = run.value?.steps[number - 1]?.anchor ?? null;
    glancedFunction.value = null;
    pointedAt.value = null;
    hovered.value = null;
    tunedDecision.value = null;
    linedUpDecision.value = null;
    wantsAlignment.value = null;
    isHeatDismissed.value = false;
    pickedEdge.value = null;
    visits.value = null;
  });
}

export function goTo(number: number | undefined): void {
  isPlaying.value = false;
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
    glancedFunction.value = mention.function;
    pointedAt.value = mention.id;
    wantsAlignment.value = false;
  });
}

/** Shows the regions that a decision compares. */
export function lineUp(decision: DecisionEntry): void {
  batch(() => {
    goTo(decision.step);
    linedUpDecision.value = decision.index;
    wantsAlignment.value = true;
  });
}

export function chooseFunction(name: string | null): void {
  batch(() => {
    chosenFunction.value = name;
    goTo(stops.value.findLast((number) => number <= step.value));
  });
}

export function togglePlay(): void {
  batch(() => {
    isPlaying.value = !isPlaying.value;
    if (isPlaying.value) show(nextStop.value ?? 0);
  });
}

// A step's time starts once it is drawn, so a slow machine skips nothing.
effect(() => {
  if (!isPlaying.value || picture.value?.request.step !== step.value) return undefined;
  const next = nextStop.value;
  if (next === undefined) {
    isPlaying.value = false;
    return undefined;
  }
  const timer = setTimeout(() => show(next), PLAY_MILLISECONDS / playSpeed.value);
  return () => clearTimeout(timer);
});

program.subscribe(() => (isPlaying.value = false));
