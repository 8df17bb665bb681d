// The user's own versions of the IR from Try it, and answers to tasks.
// An attempt lists every text that its input has been, so it is found from any of them: after an edit, after Back,
// and when the example is opened again.
//
// A tab that only shows an attempt follows what another tab types. If both type, each keeps its own version.

import { batch, computed } from "@preact/signals";
import { doc } from "./document.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { notify } from "./notices.ts";
import { person } from "./person.ts";
import { freshId, newestFirst, readRecord, recordKeys, removeRecord, writeRecord } from "./storage.ts";
import { assign } from "./store.ts";
import { openTask } from "./task.ts";
import { visit } from "./visit.ts";

const KEY_START = "attempt.";

export interface Attempt {
  key: string;
  /** When its text was last changed, in milliseconds since 1970. */
  savedAt: number;
  text: string;
  /** The fingerprints of the texts that it is a version of. */
  inputs: string[];
  /** Where the storage had no room, this tab has the only copy. */
  isStored: boolean;
}

function readAttempt(key: string): Attempt | undefined {
  // A record that lists no inputs has the fingerprint of its one input in its key.
  const record = (readRecord(key) ?? {}) as Partial<Attempt>;
  const { text, savedAt = 0, inputs = [key.slice(KEY_START.length)] } = record;
  const isWhole = typeof text === "string" && Array.isArray(inputs);
  return isWhole ? { key, savedAt, text, inputs, isStored: true } : undefined;
}

export function loadAttempts(): void {
  const unstored = person.attempts.value.filter(({ isStored }) => !isStored);
  const stored = recordKeys(KEY_START)
    .filter((key) => !unstored.some((attempt) => attempt.key === key))
    .flatMap((key) => readAttempt(key) ?? []);
  const own = visit.ownsAttempt.value ? currentAttempt.value : undefined;
  batch(() => {
    person.attempts.value = newestFirst([...unstored, ...stored]);
    if (own && isOverwritten(own)) save({ ...own, key: freshKey() });
  });
}

function freshKey(): string {
  return KEY_START + freshId();
}

/** Whether another tab has changed or deleted it since this one read it. */
function isOverwritten({ key, text, isStored }: Attempt): boolean {
  return isStored && readAttempt(key)?.text !== text;
}

/** Newest first. */
export function attemptsOn(source: string): Attempt[] {
  const input = fingerprintOf(source);
  return person.attempts.value.filter(({ inputs }) => inputs.includes(input));
}

export function attemptOn(source: string): Attempt | undefined {
  return attemptsOn(source)[0];
}

/** The answer that came with a link. It is shown in the place of the user's own, and an edit makes a new one of it. */
const handedIn = computed(() => (openTask.value ? doc.answer.value : null));

export const currentAttempt = computed(() => {
  if (handedIn.value !== null) return undefined;
  const known = person.attempts.value.find(({ key }) => key === visit.attemptKey.value);
  // After Start over, another tab's version must not step in.
  return known ?? (visit.ownsAttempt.value ? undefined : attemptOn(doc.source.value));
});

export function openAttempt({ key }: Attempt): void {
  batch(() => {
    assign(visit, { attemptKey: key, ownsAttempt: false });
    doc.answer.value = null;
  });
}

export const startingText = computed(() => openTask.value?.starter ?? doc.source.value);

/** Until it is edited, the copy follows the input. */
export const attemptText = computed(() => handedIn.value ?? currentAttempt.value?.text ?? startingText.value);

function attemptsWithout(key: string): Attempt[] {
  return person.attempts.value.filter((attempt) => attempt.key !== key);
}

/** Saves the document's attempt, as a version of the present input too. */
function save({ key, savedAt, text, inputs: earlier }: Omit<Attempt, "isStored">): void {
  const inputs = [...new Set([...earlier, fingerprintOf(doc.source.value)])];
  const isStored = writeRecord(key, { savedAt, text, inputs });
  if (!isStored) notify("The browser has no room to keep your version. Copy it before you leave this page.");
  batch(() => {
    person.attempts.value = newestFirst([{ key, savedAt, text, inputs, isStored }, ...attemptsWithout(key)]);
    visit.attemptKey.value = key;
  });
}

export function editAttempt(text: string): void {
  if (text === attemptText.value) return;
  const attempt = currentAttempt.value;
  // The news of another tab's write may still be on its way.
  const key = attempt && !isOverwritten(attempt) ? attempt.key : freshKey();
  batch(() => {
    assign(visit, { attemptKey: key, ownsAttempt: true });
    doc.answer.value = null;
    if (text === startingText.value) {
      removeRecord(key);
      person.attempts.value = attemptsWithout(key);
    } else {
      save({ key, savedAt: Date.now(), text, inputs: attempt?.inputs ?? [] });
    }
  });
}

/** Lets the attempt be found from the input as it has been edited. */
export function tieAttemptToInput(): void {
  const attempt = currentAttempt.value;
  if (!attempt) return;
  if (attempt.inputs.includes(fingerprintOf(doc.source.value))) visit.attemptKey.value = attempt.key;
  else if (!isOverwritten(attempt)) save(attempt);
}
