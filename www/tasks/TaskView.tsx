// A task as a student sees it: the answer, its picture, and the verdict.

import type { JSX } from "preact";
import { judging } from "../attempt/attempt.ts";
import { AttemptPicture } from "../attempt/AttemptView.tsx";
import type { TaskEntry } from "../engine/types.ts";
import { ExplanationPanel } from "../explanation/ExplanationPanel.tsx";
import { person } from "../state/person.ts";
import { step } from "../state/results.ts";
import { visit } from "../state/visit.ts";
import { isWaiting } from "../state/waiting.ts";
import { Timeline } from "../timeline/Timeline.tsx";
import { Viewer } from "../viewer/Viewer.tsx";
import { AnswerEditor } from "./AnswerEditor.tsx";
import { showsTable, table } from "./class.ts";
import { ClassView } from "./ClassView.tsx";
import { grading } from "./grading.ts";
import { RunOfAnswer } from "./RunOfAnswer.tsx";
import { Verdict } from "./Verdict.tsx";

export function TaskView({ task }: { task: TaskEntry }): JSX.Element {
  if (table.value && showsTable.value) return <ClassView table={table.value} />;
  const hasSteps = task.kind !== "transformation";
  const isBusy = isWaiting.value || grading.isPending.value || judging.isPending.value;
  return (
    <>
      <main class="task" aria-busy={isBusy} data-predicting={person.isPredicting.value || undefined}>
        {/* Each document gets an editor of its own, so that Undo cannot bring another's text into it. */}
        <AnswerEditor key={visit.id.value} task={task} />
        {hasSteps ? <Viewer /> : <AttemptPicture />}
        <div class="task-side" tabIndex={0}>
          <Verdict task={task} />
          {hasSteps ? (
            (step.value > 0 || person.isPredicting.value) && <ExplanationPanel />
          ) : (
            <RunOfAnswer key={visit.id.value} task={task} />
          )}
        </div>
      </main>
      {hasSteps && <Timeline />}
    </>
  );
}
