// The lesson that is open: an example, or a teacher's own, whose header is part of the text.

import { computed } from "@preact/signals";
import type { Lesson, StepEntry } from "../engine/types.ts";
import { currentExample } from "../state/library.ts";
import { run } from "../state/results.ts";
import { opening } from "../state/workspace.ts";

export const lesson = computed(() => run.value?.lesson ?? currentExample.value);

let opened: { opening: number; lesson?: Lesson } | undefined;

/** It stays while the student does it, though the rest of the example's words are then no longer true. */
export const exercise = computed(() => {
  if (lesson.value || opened?.opening !== opening.value)
    opened = { opening: opening.value, lesson: lesson.value };
  return opened.lesson?.exercise ?? "";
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
