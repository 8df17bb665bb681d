// A thread of the grader. It is sent one file at a time.

import "../node.ts";

import { open } from "node:fs/promises";
import { parentPort, workerData } from "node:worker_threads";
import { gradeFile } from "../grading/files.ts";
import type { Exam } from "../grading/result.ts";
import { MAX_FILE_BYTES, type Row, unopenedRow } from "../grading/table.ts";
import type { Listed } from "./folder.ts";

const exam = workerData as Exam;
const buffer = new Uint8Array(MAX_FILE_BYTES + 1);

async function startOf(path: string): Promise<Uint8Array> {
  const handle = await open(path);
  const { bytesRead } = await handle.read(buffer, 0, buffer.length, 0).finally(() => handle.close());
  return buffer.subarray(0, bytesRead);
}

async function rowFor({ file, path, isPlain }: Listed): Promise<Row | null> {
  const bytes = isPlain ? await startOf(path).catch(() => null) : null;
  return bytes ? gradeFile(exam, file, bytes) : unopenedRow(exam, file);
}

// A failure ends the thread, and the pool starts another.
parentPort?.on(
  "message",
  (listed: Listed) => void rowFor(listed).then((row) => parentPort?.postMessage(row)),
);
