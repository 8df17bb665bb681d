import { ListChecks } from "lucide-preact";
import type { JSX } from "preact";
import { taskCode, taskCodeFailure } from "../state/task-code.ts";
import { Menu } from "../widgets/Menu.tsx";

export function TasksMenu(): JSX.Element {
  const face = (
    <>
      <ListChecks /> Tasks
    </>
  );
  return (
    <Menu label="Tasks" class="button" face={face}>
      <Gallery />
    </Menu>
  );
}

function Gallery(): JSX.Element {
  const tasks = taskCode();
  return tasks ? (
    <tasks.TaskGallery />
  ) : (
    <p role="status">{taskCodeFailure.value ?? "Fetching the tasks…"}</p>
  );
}
