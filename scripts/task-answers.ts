// The files of tests/tasks: for each task, answers that a student might give, with the status that each must get.
//
//     === wrong: Forgets to kill | Yours should not have
//     the answer's text
//
// After the bar stand words that the feedback must have.

import { readFileSync } from "node:fs";
import { basename } from "node:path";

export interface SampleAnswer {
  status: string;
  title: string;
  feedback: string;
  text: string;
}

/** An answer that is only lines of the form `edit: old ==> new` is the first answer with those changes. */
export function readAnswers(taskFile: string): SampleAnswer[] {
  const file = `tests/tasks/${basename(taskFile, ".ll")}.txt`;
  const answers: SampleAnswer[] = [];
  for (const section of readFileSync(file, "utf8").split(/^=== /m).slice(1)) {
    const [, status = "", title = "", feedback = "", body = ""] =
      /^(\w+): (.*?)(?: \| (.*))?\n([^]*)$/.exec(section) ?? [];
    const edits = body
      .trim()
      .split("\n")
      .map((line) => /^edit: (.*) ==> ?(.*)$/.exec(line));
    let text = edits.every(Boolean) ? (answers[0]?.text ?? "") : body;
    for (const [, old = "", changed = ""] of edits.filter((edit) => edit !== null)) {
      if (!text.includes(old)) throw new Error(`${file}: the first answer lacks \`${old}\``);
      text = text.replace(old, () => changed.replaceAll("\\n", "\n"));
    }
    answers.push({ status, title, feedback, text });
  }
  return answers;
}
