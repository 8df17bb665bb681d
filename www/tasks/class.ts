// Grades a class's answers, one after the other. The table lasts as long as the tab.

import { computed, signal } from "@preact/signals";
import type { NamedText } from "../../package/grading/exam.ts";
import type { Exam } from "../../package/grading/result.ts";
import {
  byPath,
  crashedRow,
  isClutter,
  MAX_FILE_BYTES,
  type Row,
  unopenedRow,
} from "../../package/grading/table.ts";
import { Client } from "../engine/client.ts";
import { messageOf } from "../../package/message.ts";
import { engine } from "../engine/engine.ts";
import type { Link } from "../engine/types.ts";
import { doc, link, linkToInput } from "../state/document.ts";
import { openDocument } from "../state/history.ts";
import { notify } from "../state/notices.ts";
import { visit } from "../state/visit.ts";
import type { SentFile } from "./files.ts";

export interface ClassTable {
  task: Link;
  exam: Exam;
  files: SentFile[];
  rows: Row[];
  /** The paths of the stray files. */
  skipped: string[];
}

export const table = signal<ClassTable | null>(null);
const isClosed = signal(false);

/** Opening a row opens another document, so Back leads to the table again. */
export const showsTable = computed(
  () =>
    !isClosed.value &&
    table.value?.task.source === doc.source.value &&
    doc.answer.value === null &&
    !visit.ownsAttempt.value,
);

/** The row whose answer is on screen. */
const openedRow = signal<Row | null>(null);
export const shownRow = computed(() =>
  openedRow.value?.answer === doc.answer.value ? openedRow.value : null,
);

/** It has a worker of its own, so that a row can be opened while the rest are graded. */
const classGrader = new Client();

async function rowFor(exam: Exam, { path, file }: SentFile): Promise<Row | null> {
  const buffer = await file
    ?.slice(0, MAX_FILE_BYTES + 1)
    .arrayBuffer()
    .catch(() => undefined);
  if (!buffer) return unopenedRow(exam, path);
  return classGrader
    .grade("gradeFile", exam, path, new Uint8Array(buffer))
    .catch(() => crashedRow(exam, path));
}

export async function gradeClass(sent: SentFile[], added: NamedText[] = []): Promise<void> {
  const task = linkToInput(link.value);
  let exam: Exam;
  try {
    const isScript = ({ name }: NamedText): boolean => /\.m?js$/i.test(name);
    const programs = added.filter((it) => !isScript(it));
    exam = await classGrader.grade(
      "setExam",
      { name: "The task", text: task.source },
      programs,
      added.find(isScript) ?? null,
    );
  } catch (error) {
    notify(messageOf(error));
    return;
  }
  const files = sent.filter(({ path }) => !isClutter(path)).sort((a, b) => byPath(a.path, b.path));
  let shown: ClassTable = { task, exam, files, rows: [], skipped: [] };
  table.value = shown;
  if (doc.source.value === task.source) openTable();
  for (const file of files) {
    const row = await rowFor(exam, file);
    // Another folder has taken this one's place.
    if (table.value !== shown) return;
    shown = row
      ? { ...shown, rows: [...shown.rows, row] }
      : { ...shown, skipped: [...shown.skipped, file.path] };
    table.value = shown;
  }
}

/** Grades the same files again, with these programs in the place of any earlier ones. A script is their reference. */
export async function addPrograms(picked: SentFile[]): Promise<void> {
  const read = async ({ path, file }: SentFile): Promise<NamedText> => {
    const bytes = new Uint8Array((await file?.arrayBuffer()) ?? new ArrayBuffer(0));
    return { name: path, text: (await engine.call("decodeFile", bytes)).text };
  };
  try {
    await gradeClass(table.value?.files ?? [], await Promise.all(picked.map(read)));
  } catch (error) {
    notify(messageOf(error));
  }
}

/** Shows the answer in one file, as if it had come with a link. */
export async function openAnswer(file: File, kind: Exam["kind"]): Promise<void> {
  const task = linkToInput(link.value);
  const exam = { kind, parts: [{ program: null, source: task.source, goals: [] }] };
  const row = await rowFor(exam, { path: file.name, file });
  if (typeof row?.answer === "string") openDocument({ ...task, answer: row.answer });
  else
    notify(
      `Cannot open ${file.name}. ${row?.feedback ?? "It is no .ll, .js or .txt file, and holds no link."}`,
    );
}

export function openTable(): void {
  isClosed.value = false;
  if (table.value && (!showsTable.value || doc.editsTask.value)) openDocument(table.value.task);
}

export function closeTable(): void {
  isClosed.value = true;
}

/** Opens an answer on the program that its feedback is about. */
export async function openRow({ task, exam }: ClassTable, row: Row): Promise<void> {
  const unseen = row.part > 0 ? exam.parts[row.part] : undefined;
  const texts = unseen ? await engine.call("splitLesson", unseen.source) : task;
  openedRow.value = row;
  openDocument({ ...linkToInput({ ...texts, stages: [] }), answer: row.answer });
}
