// The page's code for tasks is fetched only for someone who opens one.

import { signal } from "@preact/signals";
import { notify } from "./notices.ts";

type TaskCode = typeof import("../tasks/index.ts");

const loaded = signal<TaskCode | null>(null);
let loading: Promise<TaskCode | null> | undefined;

export const taskCodeFailure = signal<string | null>(null);

export function loadTaskCode(): Promise<TaskCode | null> {
  loading ??= import("../tasks/index.ts").then(
    (code) => (loaded.value = code),
    () => {
      taskCodeFailure.value =
        "The tasks could not be fetched. Check the connection and reload: your work is safe.";
      notify(taskCodeFailure.value);
      return null;
    },
  );
  return loading;
}

/** Gives nothing until the code has come. A component that asks is drawn again then. */
export function taskCode(): TaskCode | null {
  void loadTaskCode();
  return loaded.value;
}
