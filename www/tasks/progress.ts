// How far the student has got with each task. The answers themselves are attempts, as in Try it.

import { effect } from "@preact/signals";
import type { Link, Status } from "../engine/types.ts";
import { attemptOn, currentAttempt } from "../state/attempts.ts";
import { doc } from "../state/document.ts";
import { newestFirst, readRecord, recordKeys, writeRecord } from "../state/storage.ts";
import { openTask } from "../state/task.ts";
import { reply } from "./grading.ts";

const KEY_START = "task.";

/** It holds the task too, so that one that came by a link can be opened again. */
export interface Progress extends Pick<Link, "source" | "c" | "stages"> {
  title: string;
  status: Status;
  savedAt: number;
}

/** Lists the tasks that have an answer, the newest first, with the status of the answer that would open. */
export function allProgress(): Progress[] {
  const records = recordKeys(KEY_START).flatMap((key) => {
    const record = readRecord(key) as Partial<Progress> | undefined;
    const isWhole = typeof record?.source === "string" && typeof record.title === "string";
    return isWhole && KEY_START + (attemptOn(record.source ?? "")?.key ?? "") === key
      ? [record as Progress]
      : [];
  });
  return newestFirst(records);
}

export function rememberProgress(): void {
  effect(() => {
    const attempt = currentAttempt.value;
    const title = openTask.value?.title;
    const { question, answer } = reply.value ?? {};
    if (!attempt || !answer || title === undefined || question?.answer !== attempt.text) return;
    const texts = { source: question.source, c: doc.c.peek(), stages: doc.stages.peek() };
    const progress: Progress = { ...texts, title, status: answer.status, savedAt: attempt.savedAt };
    writeRecord(KEY_START + attempt.key, progress);
  });
}
