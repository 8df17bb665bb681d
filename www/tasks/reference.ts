// Records the facts of the teacher's own analysis in the task.

import { batch } from "@preact/signals";
import { messageOf } from "../../package/message.ts";
import { attemptText } from "../state/attempts.ts";
import { doc } from "../state/document.ts";
import { changeSource } from "../state/history.ts";
import { notify } from "../state/notices.ts";
import { grader } from "./grading.ts";

export async function recordReference(): Promise<void> {
  const source = doc.source.value;
  try {
    const recorded = await grader.grade("withReference", source, attemptText.value);
    if (doc.source.value !== source) return;
    batch(() => {
      changeSource(recorded);
      doc.editsTask.value = false;
    });
    notify("Your facts are now the task’s reference. Share the task, or save it, anew.");
  } catch (error) {
    notify(`Nothing was recorded. ${messageOf(error)}`);
  }
}
