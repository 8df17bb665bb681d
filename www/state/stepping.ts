// Moving along the run: by hand, or by playing it.

import { batch, computed, effect } from "@preact/signals";
import type { DecisionEntry, Mention } from "../engine/types.ts";
import { doc, forgetStepChoices } from "./document.ts";
import { program } from "./program.ts";
import { person } from "./person.ts";
import {
  currentStep,
  here,
  isOfThisVisit,
  keptFunction,
  nextStop,
  picture,
  run,
  step,
  stops,
  summary,
} from "./results.ts";
import { INPUT, orderOf, type Position, preparationAround } from "./stops.ts";
import { turns } from "./turns.ts";
import { beginStep, visit } from "./visit.ts";

/** Long enough to read a title and see what moved. */
const PLAY_MILLISECONDS = 2400;

export const previousStop = computed(() => stops.value.findLast((stop) => orderOf(stop) < here.value));

/** In predict mode, what lies beyond is hidden. A summary has nothing to predict, so it is not held back. */
export const furthestStep = computed(() => {
  if (!person.isPredicting.value) return Infinity;
  const revealed = Math.max(visit.unlockedStep.value, step.value);
  const next = stops.value.find((stop) => stop.step > revealed);
  return next && next.summary !== null ? next.step : revealed;
});

export function togglePredicting(): void {
  batch(() => {
    person.isPredicting.value = !person.isPredicting.value;
    visit.unlockedStep.value = step.value;
  });
}

function show(position: Position): void {
  // The last document's run stays on screen until this one's has come, but its steps are not this one's.
  if (!isOfThisVisit(run.value)) return;
  if (position.step > furthestStep.peek()) {
    visit.isPlaying.value = false;
    return;
  }
  batch(() => {
    beginStep();
    forgetStepChoices();
    step.value = position.step;
    summary.value = doc.summary.value = position.summary;
    doc.step.value = currentStep.value?.anchor ?? null;
    visit.wantedStep.value = doc.step.value;
  });
}

export function goTo(position: Position | undefined): void {
  visit.isPlaying.value = false;
  if (position) show(position);
}

/** Goes to that very step, even if it is in a folded preparation. */
function goToStep(number: number): void {
  goTo({ step: number, summary: null });
}

export const canGoForward = computed(
  () => nextStop.value !== undefined && nextStop.value.step <= furthestStep.value,
);

export const goForward = (): void => goTo(nextStop.value);
export const goBack = (): void => goTo(previousStop.value);
export const goToInput = (): void => goTo(INPUT);
export const goToEnd = (): void => goTo(stops.value.at(-1));

/** Goes to the first of the steps that the stop on screen has folded. */
export function openPreparation(): void {
  const [first, last] = (run.value && preparationAround(run.value, step.value)) ?? [];
  const kept = keptFunction.value;
  const own = run.value?.steps.slice((first ?? 1) - 1, last ?? 0);
  const entry = own?.find(({ functions }) => kept === null || functions.includes(kept));
  if (entry) goToStep(entry.number);
}

/** The input, the first step of each pass, and the summaries. In a long run, the start of each turn. */
const landmarks = computed(() => {
  if (turns.value.length > 0) return [INPUT, ...turns.value.map(({ first }) => first)];
  const firsts = new Map(stops.value.toReversed().map((stop) => [stop.stage, stop]));
  return stops.value.filter((stop) => stop.stage === null || firsts.get(stop.stage) === stop);
});

export const goToNextPass = (): void =>
  goTo(landmarks.value.find((stop) => orderOf(stop) > here.value) ?? stops.value.at(-1));
export const goToPreviousPass = (): void =>
  goTo(landmarks.value.findLast((stop) => orderOf(stop) < here.value));

/** Shows the program as the pass saw it when it decided, and the thing that it speaks of. */
export function goToDecision(decision: DecisionEntry, mention: Mention): void {
  batch(() => {
    goToStep(decision.step);
    doc.shownFunction.value = mention.function;
    visit.pointedAt.value = mention.id;
    doc.aligned.value = false;
  });
}

/** Shows the regions that a decision compares. */
export function lineUp(decision: DecisionEntry): void {
  batch(() => {
    goToStep(decision.step);
    doc.alignedDecision.value = decision.index;
    doc.aligned.value = true;
  });
}

export function chooseFunction(name: string | null): void {
  batch(() => {
    doc.function.value = name;
    goTo(stops.value.findLast((stop) => orderOf(stop) <= here.value));
  });
}

export function togglePlay(): void {
  batch(() => {
    visit.isPlaying.value = !visit.isPlaying.value;
    if (visit.isPlaying.value) show(nextStop.value ?? INPUT);
  });
}

// A step's time starts once it is drawn, so a slow machine skips nothing.
effect(() => {
  if (!visit.isPlaying.value || !picture.value || orderOf(picture.value.request) !== here.value)
    return undefined;
  const next = nextStop.value;
  if (next === undefined) {
    visit.isPlaying.value = false;
    return undefined;
  }
  const timer = setTimeout(() => show(next), PLAY_MILLISECONDS / person.playSpeed.value);
  return () => clearTimeout(timer);
});

program.subscribe(() => (visit.isPlaying.value = false));
