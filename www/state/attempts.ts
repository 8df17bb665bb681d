// The user's own versions of the IR, from Try it. An attempt lists every text that its input has been, so it is
// found from any of them: after an edit, after Back, and when the example is opened again.

import { batch, computed } from "@preact/signals";
import { doc } from "./document.ts";
import { notify } from "./notices.ts";
import { person } from "./person.ts";
import { freshId, newestFirst, readRecord, recordKeys, removeRecord, writeRecord } from "./storage.ts";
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

/** The text's length and its FNV-1a hash. */
function fingerprintOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}-${hash >>> 0}`;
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
  person.attempts.value = newestFirst([...unstored, ...stored]);
}

export function attemptOn(source: string): Attempt | undefined {
  const input = fingerprintOf(source);
  return person.attempts.value.find(({ inputs }) => inputs.includes(input));
}

const currentAttempt = computed(
  () =>
    person.attempts.value.find(({ key }) => key === visit.attemptKey.value) ?? attemptOn(doc.source.value),
);

/** Until it is edited, the copy follows the input. */
export const attemptText = computed(() => currentAttempt.value?.text ?? doc.source.value);

function attemptsWithout(key: string): Attempt[] {
  return person.attempts.value.filter((attempt) => attempt.key !== key);
}

/** Saves the document's attempt, as a version of the present input too. */
function save(text: string, savedAt: number): void {
  const key = currentAttempt.value?.key ?? KEY_START + freshId();
  const inputs = [...new Set([...(currentAttempt.value?.inputs ?? []), fingerprintOf(doc.source.value)])];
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
  if (attempt && text === doc.source.value) {
    removeRecord(attempt.key);
    person.attempts.value = attemptsWithout(attempt.key);
  } else {
    save(text, Date.now());
  }
}

/** Lets the attempt be found from the input as it has been edited. */
export function tieAttemptToInput(): void {
  const attempt = currentAttempt.value;
  if (!attempt) return;
  if (attempt.inputs.includes(fingerprintOf(doc.source.value))) visit.attemptKey.value = attempt.key;
  else save(attempt.text, attempt.savedAt);
}
