// Opening a file, by the picker or by dropping it on the page.

import { messageOf } from "../../package/message.ts";
import { engine } from "../engine/engine.ts";
import { replaceText } from "./history.ts";
import { notify } from "./notices.ts";
import { openTask, task } from "./task.ts";
import { loadTaskCode } from "./task-code.ts";

/** The pipeline stays, and Back brings back the text that was there. */
export async function openFile(file: File | undefined): Promise<void> {
  if (!file) return;
  try {
    const { text, note } = await engine.call("decodeFile", new Uint8Array(await file.arrayBuffer()));
    replaceText(text, /\.(c|cc|cpp|cxx|h|hpp)$/i.test(file.name) ? "c" : "ir");
    if (note) notify(note);
  } catch (error) {
    notify(`Cannot open ${file.name}: ${messageOf(error)}`);
  }
}

export function acceptDroppedFiles(): void {
  const intercept = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Else the browser would leave the page for the file, or the editor would insert it.
    event.preventDefault();
    event.stopPropagation();
    if (event.type !== "drop") return;
    // These can be read only while the event lasts.
    const files = [...event.dataTransfer.files];
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    const isForTask =
      openTask.value !== null || (task.value !== null && (files.length > 1 || entries[0]?.isDirectory));
    if (isForTask) void loadTaskCode().then((code) => code?.acceptDrop(entries, files));
    else void openFile(files[0]);
  };
  addEventListener("dragover", intercept, { capture: true });
  addEventListener("drop", intercept, { capture: true });
}
