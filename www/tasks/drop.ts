// What is dropped on a task is a class's answers. A single file is one answer, or another task.

import { engine } from "../engine/engine.ts";
import { openFile } from "../state/files.ts";
import { mentionsGoal, task } from "../state/task.ts";
import { gradeClass, openAnswer } from "./class.ts";
import { droppedFiles } from "./files.ts";

async function isTask(file: File): Promise<boolean> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return mentionsGoal((await engine.call("decodeFile", bytes)).text);
}

/** A browser that tells of no `entries` has only the `files` at the top. */
export async function acceptDrop(entries: FileSystemEntry[], files: File[]): Promise<void> {
  const [first] = files;
  const kind = task.value?.kind;
  if (first && kind && files.length === 1 && !entries[0]?.isDirectory) {
    await ((await isTask(first).catch(() => false)) ? openFile(first) : openAnswer(first, kind));
  } else {
    await gradeClass(
      entries.length > 0 ? await droppedFiles(entries) : files.map((file) => ({ path: file.name, file })),
    );
  }
}
