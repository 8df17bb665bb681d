// The table of a class: which files get a row, and how the rows are written. It needs no engine.

import { csvOf } from "./csv.ts";
import { type Exam, type Result, ungraded } from "./result.ts";

/** One byte more than this is all that needs to be read of any file. */
export const MAX_FILE_BYTES = 2_000_000;

export interface Row extends Result {
  /** The path within the folder, with `/`. */
  file: string;
  answer: string | null;
}

export function isNamedAsAnswer(file: string): boolean {
  return /\.(ll|m?js|txt|rules)$/i.test(file);
}

/** Tells whether a file or a folder on the path is one that systems and tools make by themselves. */
export function isClutter(path: string): boolean {
  return /(^|\/)(\.|~\$|(__MACOSX|node_modules|Thumbs\.db|desktop\.ini)(\/|$))/i.test(path);
}

/** Orders the rows in a way that no locale changes. */
export function byPath(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** A folder that cannot be opened gets a row too, since a student's work may be in it. Its path ends in `/`. */
export function unopenedRow(exam: Exam, file: string): Row | null {
  if (!isNamedAsAnswer(file) && !file.endsWith("/")) return null;
  return { file, ...ungraded(exam, "unreadable", "The file cannot be opened."), answer: null };
}

export function crashedRow(exam: Exam, file: string): Row {
  const feedback = "The grader failed on this answer, or took too long. Look at it yourself.";
  return { file, ...ungraded(exam, "undecided", feedback), answer: null };
}

export function goalsMet({ goals }: Result): number {
  return goals.filter(({ isMet }) => isMet).length;
}

/** As in "12 pass, 3 wrong". */
export function tally(rows: Row[]): string {
  const statuses = ["pass", "incomplete", "wrong", "undecided", "unreadable"];
  const counts = statuses.map((status) => [rows.filter((row) => row.status === status).length, status]);
  return counts.flatMap((pair) => (pair[0] === 0 ? [] : pair.join(" "))).join(", ");
}

/** A student chooses a file's name and its text, and a terminal would obey their control characters. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r]/g, " ").replace(/\p{Cc}/gu, "\uFFFD");
}

export function csvOfClass(rows: Row[]): string {
  const line = (row: Row): string[] => [
    printable(row.file),
    row.status,
    String(goalsMet(row)),
    String(row.goals.length),
    printable(row.feedback),
  ];
  return csvOf([["file", "status", "goals_met", "goals", "feedback"], ...rows.map(line)]);
}
