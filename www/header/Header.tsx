import "./header.css";

import { Lightbulb, Moon, Presentation, Sun } from "lucide-preact";
import type { JSX } from "preact";
import { ExportMenu } from "../export/ExportMenu.tsx";
import { LabButtons } from "../lab/LabButtons.tsx";
import { Pipeline } from "../pipeline/Pipeline.tsx";
import { present } from "../slide/presenting.ts";
import { person } from "../state/person.ts";
import { prefer, theme } from "../state/preferences.ts";
import { togglePredicting } from "../state/stepping.ts";
import { isTaskPending, openTask } from "../state/task.ts";
import { taskCode } from "../state/task-code.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { ExamplesMenu } from "./ExamplesMenu.tsx";
import { HelpMenu } from "./HelpMenu.tsx";
import logo from "./logo.svg";
import { ShareMenu } from "./ShareMenu.tsx";
import { TasksMenu } from "./TasksMenu.tsx";

export function Header(): JSX.Element {
  const other = theme.value === "dark" ? "light" : "dark";
  return (
    <header class="header">
      <h1>
        <img src={logo} alt="" />
        stepopt
      </h1>
      <ExamplesMenu />
      <TasksMenu />
      <Subject />
      <IconButton
        icon={Lightbulb}
        label="Predict each step"
        pressed={person.isPredicting.value}
        onClick={togglePredicting}
      />
      <IconButton icon={Presentation} label="Present" onClick={present} />
      <HelpMenu />
      <IconButton
        icon={other === "dark" ? Moon : Sun}
        label={`Use the ${other} theme`}
        onClick={() => prefer({ theme: other })}
      />
      <ExportMenu />
      <ShareMenu />
    </header>
  );
}

/** The passes and the ways to test them, or else the task that is open. */
function Subject(): JSX.Element {
  if (!openTask.value && !isTaskPending.value)
    return (
      <>
        <Pipeline />
        <LabButtons />
      </>
    );
  const tasks = taskCode();
  return tasks && openTask.value ? <tasks.TaskHeader task={openTask.value} /> : <span class="spacer" />;
}
