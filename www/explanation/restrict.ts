// Writes `restrict` into the C, where a remedy has written `noalias` into the IR.

import type { FunctionEntry, Parameter } from "../engine/types.ts";

/** Gives `null` if the declaration of some parameter is not found. */
export function withRestrict(c: string, parameters: Parameter[], functions: FunctionEntry[]): string | null {
  let text = c;
  for (const { function: owner, name } of parameters) {
    const line = functions.find((entry) => entry.name === owner)?.cLine;
    if (!line || !/^\w+$/.test(name)) return null;
    const start = text.split("\n", line - 1).reduce((length, skipped) => length + skipped.length + 1, 0);
    const end = text.indexOf("{", start);
    const head = text.slice(start, end);
    // C++ has the keyword only as an extension, and not between brackets.
    const edited = owner.startsWith("_Z")
      ? head.replace(new RegExp(`[*&]\\s*(?=${name}\\b)`), "$&__restrict ")
      : head.replace(new RegExp(`\\*\\s*(?=${name}\\s*[,)])|\\b${name}\\s*\\[`), "$&restrict ");
    if (end < 0 || edited === head) return null;
    text = text.slice(0, start) + edited.replace("restrict ]", "restrict]") + text.slice(end);
  }
  return text;
}
