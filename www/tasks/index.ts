// All that the rest of the page uses of this folder. `state/task-code.ts` fetches it when it is first needed.

import "./tasks.css";

import { keepForOffline } from "../offline/registration.ts";
import { rememberProgress } from "./progress.ts";

export { acceptDrop } from "./drop.ts";
export { Help } from "./Help.tsx";
export { TaskBanner } from "./TaskBanner.tsx";
export { TaskGallery } from "./TaskGallery.tsx";
export { TaskHeader } from "./TaskHeader.tsx";
export { TaskView } from "./TaskView.tsx";

rememberProgress();
keepForOffline("tasks");
