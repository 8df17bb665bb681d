// The user's own version of the IR. It is kept in the browser, under the text that it is a version of.

import { batch, computed, signal } from "@preact/signals";
import { laboratory } from "../engine/laboratory.ts";
import type { AttemptReport } from "../engine/types.ts";
import { inquire } from "../engine/inquiry.ts";
import { runRequest } from "../lab/running.ts";
import { room, unfolded } from "../state/attention.ts";
import { labMode } from "../state/lab-mode.ts";
import { notify } from "../state/notices.ts";
import { run } from "../state/results.ts";
import { readRecord, removeRecord, writeRecord } from "../state/storage.ts";
import { detail, opening, source } from "../state/workspace.ts";

/** Until it is edited, the copy follows the input. */
const edited = signal<string | null>(null);
export const attemptText = computed(() => edited.value ?? source.value);

export const isAgainstResult = signal(false);
export const drawnFunction = signal<string | null>(null);

/** FNV-1a. */
function keyOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `attempt.${text.length}-${hash >>> 0}`;
}

let kept = { opening: -1, key: "" };

function keep(): void {
  const key = keyOf(source.peek());
  if (edited.peek() === null) removeRecord(kept.key);
  else if (!writeRecord(key, { text: edited.peek() }))
    notify("The browser has no room to keep your version. Copy it before you leave this page.");
  else if (key !== kept.key) removeRecord(kept.key);
  kept = { ...kept, key };
}

export function editAttempt(text: string): void {
  edited.value = text === source.value ? null : text;
  keep();
}

// An edit of the input takes the attempt along. Another document has an attempt of its own.
computed(() => [opening.value, source.value]).subscribe(() => {
  if (kept.opening === opening.peek() && edited.peek() !== null) {
    keep();
    return;
  }
  kept = { opening: opening.peek(), key: keyOf(source.peek()) };
  const { text } = (readRecord(kept.key) ?? {}) as { text?: unknown };
  batch(() => {
    edited.value = typeof text === "string" ? text : null;
    drawnFunction.value = null;
  });
});

export const judging = inquire(
  () => {
    if (labMode.value !== "attempt" || !run.value) return null;
    const request = {
      text: attemptText.value,
      isAgainstResult: isAgainstResult.value,
      drawn: drawnFunction.value,
      detail: detail.value,
      reveal: unfolded.value,
      room: room.value,
      run: runRequest(0),
    };
    return { run: run.value, request };
  },
  ({ run, request }) => laboratory.attempt(run.program, request),
);

/** It stays on screen, dimmed, while the copy has a problem. */
export const lastGood = signal<AttemptReport | null>(null);
opening.subscribe(() => (lastGood.value = null));
judging.reply.subscribe((reply) => {
  if (reply?.answer?.problems.length === 0) lastGood.value = reply.answer;
});
