// Grades files on several threads. An answer that ends its thread stops no other.

import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Exam } from "../grading/result.ts";
import { crashedRow, type Row } from "../grading/table.ts";
import type { Listed } from "./folder.ts";

/** Every limit on an answer counts steps. This only guards against a fault of the engine's own. */
const PATIENCE_MILLISECONDS = 120_000;
/** A thread takes as long to start as some answers take to grade. */
const LEAST_FILES_PER_THREAD = 10;
const MOST_THREADS = 8;

/** Gives a row for each file, in their order, and null for a stray one. */
export async function gradeAll(
  exam: Exam,
  files: Listed[],
  onProgress: (done: number) => void,
): Promise<(Row | null)[]> {
  const rows: (Row | null)[] = [];
  const waiting = files.entries();
  let done = 0;

  async function work(): Promise<void> {
    let worker: Worker | undefined;
    // All threads take from the one iterator.
    for (const [index, listed] of waiting) {
      worker ??= new Worker(new URL("worker.js", import.meta.url), { workerData: exam });
      worker.postMessage(listed);
      try {
        const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
        [rows[index]] = (await once(worker, "message", { signal })) as [Row | null];
      } catch {
        rows[index] = crashedRow(exam, listed.file);
        await worker.terminate();
        worker = undefined;
      }
      onProgress(++done);
    }
    await worker?.terminate();
  }

  const threads = Math.min(
    availableParallelism(),
    MOST_THREADS,
    Math.ceil(files.length / LEAST_FILES_PER_THREAD),
  );
  await Promise.all(Array.from({ length: threads }, work));
  return rows;
}
