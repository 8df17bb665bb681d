// Lists the files of a folder of answers.

import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { byPath, isClutter } from "../grading/table.ts";

export interface Listed {
  /** The name of its row. */
  file: string;
  path: string;
  /** A symbolic link could lead to the teacher's own files, and a pipe might never end. Neither is opened. */
  isPlain: boolean;
}

function filesBelow(folder: string, prefix: string): Listed[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const listed = { file: prefix + entry.name, path: join(folder, entry.name), isPlain: entry.isFile() };
    if (isClutter(listed.file)) return [];
    try {
      return entry.isDirectory() ? filesBelow(listed.path, `${listed.file}/`) : listed;
    } catch {
      return { ...listed, file: `${listed.file}/` };
    }
  });
}

/** Lists them without the teacher's `own` files. One file is a folder of one. */
export function listAnswers(given: string, own: string[]): Listed[] {
  const folder = realpathSync(given);
  if (!statSync(folder).isDirectory()) return [{ file: basename(given), path: folder, isPlain: true }];
  const excluded = own.map((path) => realpathSync(path));
  const files = filesBelow(folder, "").filter(({ path }) => !excluded.includes(path));
  return files.sort((a, b) => byPath(a.file, b.file));
}
