// What the engine makes of the user's own version of the IR.

import { liveQuery } from "../engine/live-query.ts";
import { laboratory } from "../engine/laboratory.ts";
import { runRequest } from "../lab/running.ts";
import { attemptText } from "../state/attempts.ts";
import { doc } from "../state/document.ts";
import { person } from "../state/person.ts";
import { isOfThisVisit, room, run } from "../state/results.ts";
import { isAttempting, openTask } from "../state/task.ts";
import { visit } from "../state/visit.ts";

export const judging = liveQuery(
  () => {
    if (!isAttempting.value || !run.value || !isOfThisVisit(run.value)) return null;
    const request = {
      text: attemptText.value,
      isAgainstResult: person.isAgainstResult.value && !openTask.value,
      isAnswer: openTask.value !== null,
      drawn: visit.drawnFunction.value,
      detail: doc.detail.value,
      reveal: visit.unfoldedInAttempt.value,
      room: room.value,
      run: runRequest(0),
    };
    return { run: run.value, request };
  },
  ({ run, request }) => laboratory.ask(run.program, "attempt", request),
);

judging.reply.subscribe((reply) => {
  if (reply?.answer?.problems.length === 0) visit.lastGoodReport.value = reply.answer;
});
