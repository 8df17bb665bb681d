// Opening and closing the Run panel and Try it, and turning a task between its teacher's view and a student's.

import { batch } from "@preact/signals";
import { link } from "./document.ts";
import { openDocument } from "./history.ts";
import { type LabMode, person } from "./person.ts";
import { openTask, task } from "./task.ts";
import { assign } from "./store.ts";
import { visit } from "./visit.ts";

export function showTask({ editsTask }: { editsTask: boolean }): void {
  batch(() => {
    person.labMode.value = null;
    openDocument({ ...link.value, editsTask, answer: null, step: null, summary: null });
    assign(visit, { tab: "ir", isEditorWanted: true });
  });
}

export function toggleLabMode(mode: LabMode): void {
  if (openTask.value) return;
  if (task.value && mode === "attempt" && person.labMode.value !== mode) showTask({ editsTask: false });
  else person.labMode.value = person.labMode.value === mode ? null : mode;
}
