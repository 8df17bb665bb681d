// Gets files from the browser's picker, or from what was dropped.

import { isClutter } from "../../package/grading/table.ts";

export interface SentFile {
  /** The path within the folder. */
  path: string;
  /** There is none where the browser may not read it. */
  file: File | null;
}

export function pickFiles({ isFolder }: { isFolder: boolean }, take: (files: SentFile[]) => void): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: isFolder,
  });
  input.addEventListener("change", () => {
    const pathOf = (file: File): string => file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name;
    take([...(input.files ?? [])].map((file) => ({ path: pathOf(file), file })));
  });
  input.click();
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // Each call gives some of them, and the last gives none.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (more.length === 0) return children;
    children.push(...more);
  }
}

async function filesOf(entry: FileSystemEntry, path: string): Promise<SentFile[]> {
  if (isClutter(path)) return [];
  try {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      return [{ path, file }];
    }
    const children = await childrenOf(entry as FileSystemDirectoryEntry);
    const prefix = path === "" ? "" : `${path}/`;
    return (await Promise.all(children.map((child) => filesOf(child, prefix + child.name)))).flat();
  } catch {
    return [{ path: entry.isFile ? path : `${path}/`, file: null }];
  }
}

/** As in the command, the name of a single folder is no part of its files' paths. */
export async function droppedFiles(entries: FileSystemEntry[]): Promise<SentFile[]> {
  const isOneFolder = entries.length === 1 && entries[0]?.isDirectory === true;
  return (await Promise.all(entries.map((entry) => filesOf(entry, isOneFolder ? "" : entry.name)))).flat();
}
