// The grade of the answer on screen, which follows the typing.

import { computed } from "@preact/signals";
import { Client } from "../engine/client.ts";
import { liveQuery } from "../engine/live-query.ts";
import { keepForOffline } from "../offline/registration.ts";
import { attemptText } from "../state/attempts.ts";
import { doc } from "../state/document.ts";
import { openTask } from "../state/task.ts";
import { visit } from "../state/visit.ts";

/** It has a worker of its own, so that the picture never waits for a verdict. */
export const grader = new Client();

export const grading = liveQuery(
  () =>
    openTask.value && {
      source: doc.source.value,
      kind: openTask.value.kind,
      answer: attemptText.value,
      visitId: visit.id.value,
    },
  ({ source, kind, answer }) => {
    if (kind === "analysis") keepForOffline("sandbox");
    return grader.grade("gradeOn", source, kind, answer);
  },
);

/** It may be that of an earlier text, but never of another document. */
export const reply = computed(() =>
  grading.reply.value?.question.visitId === visit.id.value ? grading.reply.value : null,
);

export const grade = computed(() => reply.value?.answer);
