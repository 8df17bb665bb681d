// Grades one answer to a task. The page, the command and the API all come through here.

import * as engine from "#engine";
import type { AnswerKind, Grade, Sandbox as Calls, TaskReading } from "#engine";
import { messageOf } from "../message.ts";
import { MAX_ANSWER_LENGTH, withPlainLines } from "./answer-text.ts";
import { type Exam, type Part, type Result, ungraded, unseenLine } from "./result.ts";

export interface NamedText {
  name: string;
  text: string;
}

/** The sandbox is loaded only for an answer that is a script. */
export async function sandboxFor(kind: AnswerKind, answer: string): Promise<{ call: Calls; log: string[] }> {
  if (kind !== "analysis") return { call: null, log: [] };
  const { Sandbox } = await import("../sandbox/sandbox.ts");
  return Sandbox.holding(answer);
}

/** Grades an answer on one program, and gives what its script has printed. */
export async function gradeOn(
  source: string,
  kind: AnswerKind,
  answer: string,
): Promise<Grade & { log: string[] }> {
  const { call, log } = await sandboxFor(kind, answer);
  return { ...(JSON.parse(engine.gradeAnswer(source, answer, call).json) as Grade), log };
}

export async function withReference(source: string, script: string): Promise<string> {
  return engine.taskWithReference(source, (await sandboxFor("analysis", script)).call);
}

/** Throws what is wrong with a task, as a compiler would. `source` ends with the text of the teacher's `file`. */
function readTask(source: string, file: NamedText): NonNullable<TaskReading["task"]> {
  const { task, problems } = JSON.parse(engine.readTask(source).json) as TaskReading;
  if (task) return task;
  const added = source.split("\n").length - withPlainLines(file.text).split("\n").length;
  const lines = problems.map(({ place, message }) => {
    const line = place && place.line > added ? `:${place.line - added}` : "";
    return `${file.name}${line}: ${message}`;
  });
  throw new Error(lines.join("\n"));
}

/** A wrong reference would fail the right answers on every unseen program. */
async function expectRight(task: string, reference: NamedText): Promise<void> {
  const { status, feedback } = await gradeOn(task, "analysis", withPlainLines(reference.text));
  if (status !== "pass" && status !== "incomplete")
    throw new Error(`${reference.name}: this is no right answer to the task itself. ${feedback}`);
}

/** `reference` is the teacher's own script, for the programs whose facts have not been recorded. */
export async function setExam(
  task: NamedText,
  programs: NamedText[],
  reference: NamedText | null,
): Promise<Exam> {
  const taskSource = withPlainLines(task.text);
  const { kind } = readTask(taskSource, task);
  if (reference && kind !== "analysis")
    throw new Error(`${reference.name}: only an analysis has a reference`);
  const parts: Part[] = [];
  for (const file of [task, ...programs]) {
    const blame = (cause: unknown): never => {
      throw new Error(`${file.name}: ${messageOf(cause)}`, { cause });
    };
    let source = taskSource;
    try {
      if (file !== task)
        source = unseenLine(file.name) + engine.taskWithProgram(taskSource, withPlainLines(file.text));
    } catch (error) {
      blame(error);
    }
    const { goals, lacksReference } = readTask(source, file);
    if (lacksReference && !reference)
      blame(
        "no facts are recorded for this program as it is now, so grading needs your own .js file as the reference",
      );
    if (lacksReference && reference)
      source = await withReference(source, withPlainLines(reference.text)).catch(blame);
    if (!lacksReference && reference && file === task) await expectRight(source, reference);
    parts.push({ program: file === task ? null : file.name, source, goals });
  }
  return { kind, parts };
}

/** The first part on which the answer is not known to be right decides. Without one, the first with an unmet goal does. */
export async function gradeExam(exam: Exam, answer: string): Promise<Result> {
  if (answer.length > MAX_ANSWER_LENGTH)
    return ungraded(exam, "unreadable", `The answer is longer than ${MAX_ANSWER_LENGTH} characters.`);
  const result: Result = { status: "pass", feedback: "", goals: [], part: 0 };
  for (const [part, { program, source }] of exam.parts.entries()) {
    const grade = await gradeOn(source, exam.kind, answer);
    const feedback = (program === null ? "" : `On ${program}: `) + grade.feedback;
    if (grade.status !== "pass" && grade.status !== "incomplete")
      return { ...ungraded(exam, grade.status, feedback), part };
    if (part === 0 || (grade.status === "incomplete" && result.status === "pass"))
      Object.assign(result, { status: grade.status, feedback, part });
    result.goals.push(...grade.goals.map(({ goal, isMet }) => ({ goal, isMet })));
  }
  return result;
}
