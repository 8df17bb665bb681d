// Reads what clang writes to its standard error.

import type { Place } from "../engine/types.ts";
import { Places } from "./places.ts";
import { reword } from "./rewording.ts";
import type { Diagnostic, Headers } from "./types.ts";

/** As in `main.c:3:12:{3:10-3:11}: warning: division by zero is undefined`. */
const MESSAGE = /^(?:(.+?):(\d+):(\d+):((?:\{[\d:-]+\})*):? )?(?:fatal )?(error|warning|note): (.*)/;
const RANGE = /\{(\d+):(\d+)-(\d+):(\d+)\}/g;
const INCLUDED_FROM = /^In file included from main\.c(?:pp)?:(\d+):/;
const USERS_FILE = /^(?:\.\/)*main\.c(?:pp)?$/;
/** These notes only say how clang got to a place. */
const TRAIL = /^(?:expanded from |\(skipping )/;
const MOST_NOTES = 3;
const MOST_WARNINGS = 100;

interface Message {
  severity: Diagnostic["severity"];
  text: string;
  place: Place | null;
  notes: string[];
}

/** The byte columns at which clang's ranges start and end, for those that lie within the line. */
function columnsOf(ranges: string, line: string): number[] {
  return [...ranges.matchAll(RANGE)]
    .filter(([, firstLine, , lastLine]) => firstLine === line && lastLine === line)
    .flatMap(([, , from, , to]) => [Number(from), Number(to)]);
}

function readMessages(stderr: string, places: Places): Message[] {
  const messages: Message[] = [];
  // clang names the #include only when it differs from that of the message before.
  let include: Place | null = null;
  for (const row of stderr.split("\n")) {
    const includingLine = INCLUDED_FROM.exec(row)?.[1];
    if (includingLine) include = places.wholeLine(Number(includingLine));

    const [, file = "", line = "", column, ranges = "", kind, text = ""] = MESSAGE.exec(row) ?? [];
    const isUsers = USERS_FILE.test(file);
    if (kind === "error" || kind === "warning") {
      const own = isUsers ? places.around(Number(line), Number(column), columnsOf(ranges, line)) : null;
      messages.push({ severity: kind, text, place: own ?? (file ? include : null), notes: [] });
    } else if (kind === "note" && !TRAIL.test(text)) {
      const where = isUsers ? ` (line ${line})` : file && ` (${file.replace("include/", "in ")})`;
      messages.at(-1)?.notes.push(`Note${where}: ${text}`);
    }
  }
  return messages;
}

export function readDiagnostics(stderr: string, source: string, headers: Headers): Diagnostic[] {
  let warnings = 0;
  return readMessages(stderr, new Places(source))
    .filter(({ severity }) => severity === "error" || ++warnings <= MOST_WARNINGS)
    .map(({ severity, text, place, notes }) => {
      const message = [reword(text, headers), ...notes.slice(0, MOST_NOTES)].join("\n");
      return { severity, message, place };
    });
}
