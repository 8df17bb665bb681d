// Runs the task's program and a transformed one side by side.

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { AttemptRun } from "../attempt/AttemptView.tsx";
import type { TaskEntry } from "../engine/types.ts";
import { runCounterexample, typeArguments } from "../lab/running.ts";
import { doc } from "../state/document.ts";
import { visit } from "../state/visit.ts";
import { grade } from "./grading.ts";

export function RunOfAnswer({ task }: { task: TaskEntry }): JSX.Element | null {
  // It starts on the call that the goals count.
  useLayoutEffect(() => {
    if (!task.call) return;
    visit.functionToRun.value = task.call[0];
    typeArguments({ function: task.call[0], arguments: task.call[1], surroundings: "" });
  }, []);

  // An answer that was handed in opens at its counterexample.
  const refuted =
    doc.answer.value === null ? undefined : grade.value?.check?.findings.find(({ example }) => example);
  useLayoutEffect(() => {
    if (refuted?.example) runCounterexample(refuted.function, refuted.example);
  }, [refuted]);

  const report = visit.lastGoodReport.value?.run;
  return report ? (
    <div class="lab-body" data-stale={grade.value?.status === "unreadable"}>
      <AttemptRun report={report} />
    </div>
  ) : null;
}
