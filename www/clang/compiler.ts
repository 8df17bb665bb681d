// What the page knows of clang. Nothing of clang is fetched before the first compile.

import type { ReadonlySignal } from "@preact/signals";
import { packedBytes } from "virtual:clang";
import { guessLanguage } from "./language.ts";
import { clangModule, progress } from "./module.ts";
import { MOST_CHARACTERS, MOST_SECONDS, tooLong, tooSlow } from "./refusals.ts";
import { Thread } from "./thread.ts";
import type { Compiled, Diagnostic, Level } from "./types.ts";

export { ClangUnavailable } from "./module.ts";
export type { Compiled, Diagnostic } from "./types.ts";

/** It is null except while clang comes over the network. */
export const download: ReadonlySignal<{ loadedBytes: number; totalBytes: number } | null> = progress;
export const DOWNLOAD_BYTES: number = packedBytes;

/** An aborted compile may still end by itself for this long, which saves starting a new worker. */
const GRACE_MILLISECONDS = 300;

let thread: Thread | undefined;
/** Compiles take turns, so that none is charged with another's time or ended with its worker. */
let lastTurn: Promise<unknown> = Promise.resolve();

function refusal(text: string, reason: Diagnostic): Compiled {
  return { ir: null, diagnostics: [reason], language: guessLanguage(text.slice(0, MOST_CHARACTERS)) };
}

function sleep(milliseconds: number): Promise<undefined> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Settles as the promise does, unless the signal is aborted first. */
function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

async function takeTurn(text: string, signal: AbortSignal, level?: Level): Promise<Compiled> {
  signal.throwIfAborted();
  const module = await clangModule();
  thread ??= await Thread.start();
  signal.throwIfAborted();

  const answer = thread.translate(module, text, level);
  const patience = unlessAborted(sleep(MOST_SECONDS * 1000), signal).catch(() => sleep(GRACE_MILLISECONDS));
  const compiled = await Promise.race([answer, patience]);
  if (compiled) return compiled;
  thread.end();
  thread = undefined;
  return refusal(text, tooSlow);
}

/** Rejects with the signal's reason once that is aborted, and with `ClangUnavailable` if there is no clang. */
export async function compile(text: string, signal: AbortSignal, level?: Level): Promise<Compiled> {
  signal.throwIfAborted();
  if (text.length > MOST_CHARACTERS) return refusal(text, tooLong);
  const turn = lastTurn.then(() => takeTurn(text, signal, level));
  lastTurn = turn.catch(() => undefined);
  return unlessAborted(turn, signal);
}
