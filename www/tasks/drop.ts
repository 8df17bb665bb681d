// What is dropped on a task is a class's answers, unless it is another task.

import { engine } from "../engine/engine.ts";
import { openFile } from "../state/files.ts";
import { mentionsGoal } from "../state/task.ts";
import { gradeClass } from "./class.ts";
import { droppedFiles } from "./files.ts";

async function isTask(file: File): Promise<boolean> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return mentionsGoal((await engine.call("decodeFile", bytes)).text);
}

/** A browser that tells of no `entries` has only the `files` at the top. */
export async function acceptDrop(entries: FileSystemEntry[], files: File[]): Promise<void> {
  const [first] = files;
  if (first && files.length === 1 && (await isTask(first).catch(() => false))) await openFile(first);
  else
    await gradeClass(
      entries.length > 0 ? await droppedFiles(entries) : files.map((file) => ({ path: file.name, file })),
    );
}
