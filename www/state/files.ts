// Opening a file, by the picker or by dropping it on the page.

import { messageOf } from "../engine/connection.ts";
import { engine } from "../engine/engine.ts";
import { replaceText } from "./history.ts";
import { notify } from "./notices.ts";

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
    if (event.type === "drop") void openFile(event.dataTransfer.files[0]);
  };
  addEventListener("dragover", intercept, { capture: true });
  addEventListener("drop", intercept, { capture: true });
}
