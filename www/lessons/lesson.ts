// The lesson that is open: an example, or a teacher's own, whose header is part of the text.

import { computed, effect } from "@preact/signals";
import type { StepEntry } from "../engine/types.ts";
import { currentExample } from "../state/library.ts";
import { isOfThisVisit, run } from "../state/results.ts";
import { visit } from "../state/visit.ts";

export const lesson = computed(() => run.value?.lesson ?? currentExample.value);

/** A header may have notes alone. */
export const lessonTitle = computed(() => (lesson.value?.title === "" ? undefined : lesson.value?.title));

/** It stays while the student does it, though the rest of the example's words are then no longer true. */
export const exercise = computed(() => lesson.value?.exercise ?? visit.exercise.value);

effect(() => {
  if (lesson.value && isOfThisVisit(run.value)) visit.exercise.value = lesson.value.exercise;
});

function isFor(place: string, step: StepEntry | undefined): boolean {
  return place === String(step?.number ?? 0) || place === step?.anchor.kind;
}

/** Without a step, those on the input. A note whose step the run lacks stands there too, so that none is lost. */
export function notesOn(step: StepEntry | undefined): string[] {
  return (lesson.value?.notes ?? []).flatMap(([place, text]) => {
    if (isFor(place, step)) return text;
    const isStray = !step && run.value?.lesson && !run.value.steps.some((other) => isFor(place, other));
    return isStray ? `For step ${place}, which this run does not have: ${text}` : [];
  });
}
