// What an answer is graded on, and what comes of it. Both are plain data, so they can pass between threads.

import type { AnswerKind, Status } from "#engine";

/** A task with all the programs that it is graded on. */
export interface Exam {
  kind: AnswerKind;
  /** The task itself, and then the same task for each program that students have not seen. */
  parts: Part[];
}

export interface Part {
  /** The name of an unseen program. */
  program: string | null;
  source: string;
  goals: string[];
}

export interface Result {
  status: Status;
  feedback: string;
  /** Those of all parts. An answer that is not known to be right meets none. */
  goals: { goal: string; isMet: boolean }[];
  /** The place in the exam's parts of the one that the feedback is about. */
  part: number;
}

/** The result of an answer that gets no further. */
export function ungraded({ parts }: Exam, status: Status, feedback: string): Result {
  const goals = parts.flatMap((part) => part.goals.map((goal) => ({ goal, isMet: false })));
  return { status, feedback, goals, part: 0 };
}

/** The first line of an unseen program's task, by which the page knows not to share it. */
export function unseenLine(name: string): string {
  return `; unseen: ${name.replace(/\s/g, " ")}\n`;
}

export function unseenName(source: string): string | undefined {
  return /^; unseen: (.*)/.exec(source)?.[1];
}
