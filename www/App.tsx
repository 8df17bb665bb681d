import "./app.css";

import type { JSX } from "preact";
import { AttemptView } from "./attempt/AttemptView.tsx";
import { EditorPanel } from "./editor/EditorPanel.tsx";
import { ExplanationPanel } from "./explanation/ExplanationPanel.tsx";
import { Handout } from "./export/Handout.tsx";
import { Header } from "./header/Header.tsx";
import { CheckBar } from "./lab/CheckBar.tsx";
import { RunPanel } from "./lab/RunPanel.tsx";
import { WeightEditor } from "./lab/WeightEditor.tsx";
import { Slide } from "./slide/Slide.tsx";
import { doc } from "./state/document.ts";
import { isEmbedded } from "./state/mode.ts";
import { person } from "./state/person.ts";
import { isAttempting, isTaskPending, openTask } from "./state/task.ts";
import { taskCode, taskCodeFailure } from "./state/task-code.ts";
import { isSlow, isWaiting } from "./state/waiting.ts";
import { visit } from "./state/visit.ts";
import { Timeline } from "./timeline/Timeline.tsx";
import { Viewer } from "./viewer/Viewer.tsx";

export function App(): JSX.Element {
  if (visit.showsHandout.value) return <Handout />;
  if (isEmbedded || person.isPresenting.value) return <Slide />;
  return (
    <div class="app">
      <Header />
      <Workplace />
    </div>
  );
}

function Workplace(): JSX.Element {
  if (!openTask.value && !isTaskPending.value) return isAttempting.value ? <AttemptView /> : <Steps />;
  const tasks = taskCode();
  if (tasks && openTask.value) return <tasks.TaskView task={openTask.value} />;
  return (
    <main aria-busy={taskCodeFailure.value === null}>
      <p class="placeholder spacer">{taskCodeFailure.value ?? "Opening the task…"}</p>
    </main>
  );
}

/** A task without passes has no steps to explain, so its teacher gets help with the header. */
function Commentary(): JSX.Element {
  const tasks = doc.editsTask.value && doc.stages.value.length === 0 && taskCode();
  return tasks ? <tasks.Help kind="task" /> : <ExplanationPanel />;
}

function Steps(): JSX.Element {
  return (
    <>
      <main aria-busy={isWaiting} data-slow={isSlow} data-predicting={person.isPredicting.value || undefined}>
        <EditorPanel />
        {person.labMode.value === "run" && <RunPanel key={visit.id.value} />}
        <Viewer />
        <div class="commentary">
          <Commentary />
          <CheckBar />
        </div>
        <WeightEditor />
      </main>
      <Timeline />
    </>
  );
}
