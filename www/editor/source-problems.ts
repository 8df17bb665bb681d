import { computed } from "@preact/signals";
import { problems } from "../state/results.ts";
import { taskProblems } from "../state/task.ts";

/** What is wrong with the IR, or else with its goals. A goal that cannot be read does not stop the passes. */
export const sourceProblems = computed(() =>
  problems.value.length > 0 ? problems.value : taskProblems.value,
);
