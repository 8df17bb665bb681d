// Stands under the editor while a teacher writes a task.

import type { JSX } from "preact";
import { showTask } from "../state/lab-mode.ts";
import { task } from "../state/task.ts";

export function TaskBanner(): JSX.Element {
  const warning = task.value?.isMetAlready
    ? "The program meets every goal as it is, so an answer that changes nothing would pass."
    : task.value?.lacksReference
      ? "No facts are recorded for this program. Solve the task, and record yours."
      : undefined;
  return (
    <div class={`banner task-banner ${warning ? "notice" : ""}`} role="status">
      <p>{warning ?? "This is a task."}</p>
      <button class="button primary" onClick={() => showTask({ editsTask: false })}>
        Try it as a student
      </button>
    </div>
  );
}
