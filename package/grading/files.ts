// Grades the files that students have sent.

import * as engine from "#engine";
import { answerIn, holdsAnswer } from "./answer-text.ts";
import { gradeExam } from "./exam.ts";
import { type Exam, type Result, ungraded } from "./result.ts";
import { isNamedAsAnswer, MAX_FILE_BYTES, type Row } from "./table.ts";

/** A result, and the answer that it is for. There is none where nothing could be read. */
type Graded = Result & { answer: string | null };

/** Many students hand in the very same text, and it always gets the same result. */
const results = new WeakMap<Exam, Map<string, Result>>();

function unreadable(exam: Exam, error: unknown): Graded {
  // After a trap, the engine's memory cannot be trusted, so its worker must end.
  if (!(error instanceof Error) || error instanceof WebAssembly.RuntimeError) throw error;
  const sentence = error.message.replace(/^./, (first) => first.toUpperCase()).replace(/(?<!\.)$/, ".");
  return { ...ungraded(exam, "unreadable", sentence), answer: null };
}

export async function gradeText(exam: Exam, sent: string): Promise<Graded> {
  let found: ReturnType<typeof answerIn>;
  try {
    found = answerIn(sent, exam.kind, exam.parts[0]?.source ?? "");
  } catch (error) {
    return unreadable(exam, error);
  }
  const { answer, isForThisTask } = found;
  const known = results.get(exam) ?? new Map<string, Result>();
  const result = known.get(answer) ?? (await gradeExam(exam, answer));
  results.set(exam, known.set(answer, result));
  const cause =
    isForThisTask || result.status === "pass" ? "" : "The link is from a task with another program. ";
  return { ...result, feedback: cause + result.feedback, answer };
}

/** Gives no row for a stray file: one whose name is not an answer's, and that holds none. */
export async function gradeFile(exam: Exam, file: string, bytes: Uint8Array): Promise<Row | null> {
  let text: string;
  try {
    if (bytes.length > MAX_FILE_BYTES) throw new Error(`The file is larger than ${MAX_FILE_BYTES / 1e6} MB.`);
    text = engine.decodeFile(bytes).text;
  } catch (error) {
    const graded = unreadable(exam, error);
    return isNamedAsAnswer(file) ? { file, ...graded } : null;
  }
  return isNamedAsAnswer(file) || holdsAnswer(file, text) ? { file, ...(await gradeText(exam, text)) } : null;
}
