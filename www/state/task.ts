// Whether the document is a task, and whether it is open as a student sees it. All else about tasks is in `tasks/`.

import { computed } from "@preact/signals";
import { laboratory } from "../engine/laboratory.ts";
import { liveQuery } from "../engine/live-query.ts";
import { doc } from "./document.ts";
import { isEmbedded } from "./mode.ts";
import { person } from "./person.ts";

/** Only the engine knows whether such a text is a task. This spares it every other text. */
export function mentionsGoal(source: string): boolean {
  return /^[ \t\uFEFF]*;[ \t]*goal[ \t]*:/im.test(source);
}

const hasGoals = computed(() => !isEmbedded && mentionsGoal(doc.source.value));

const reading = liveQuery(
  () => (hasGoals.value ? { source: doc.source.value } : null),
  ({ source }) => laboratory.call("readTask", source),
);

/** While the teacher types, the last reply stays until the next has come. */
const reply = computed(() => {
  const last = reading.reply.value;
  const isUsable = doc.editsTask.value ? hasGoals.value : last?.question.source === doc.source.value;
  return isUsable ? last : null;
});

export const task = computed(() => reply.value?.answer?.task ?? null);

export const taskProblems = computed(() => reply.value?.answer?.problems ?? []);

/** The page cannot yet tell which of its two faces the document needs. */
export const isTaskPending = computed(() => hasGoals.value && !doc.editsTask.value && reply.value === null);

/** The task that is open as a student sees it. One that cannot be read opens in the editor, with its problems. */
export const openTask = computed(() => (doc.editsTask.value ? null : task.value));

/** A copy of the IR that the user edits by hand stands in the place of the steps. */
export const isAttempting = computed(() =>
  openTask.value ? openTask.value.kind === "transformation" : person.labMode.value === "attempt",
);
