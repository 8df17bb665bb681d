#!/usr/bin/env node
// The command that grades a class. `docs/tasks.md` is its manual.

import "./node.ts";

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { parseArgs } from "node:util";
import { decodeFile } from "#engine";
import { listAnswers } from "./grader/folder.ts";
import { gradescopeResults } from "./grader/gradescope.ts";
import { gradeAll } from "./grader/pool.ts";
import { type NamedText, setExam } from "./grading/exam.ts";
import { csvOfClass, printable, tally } from "./grading/table.ts";
import { messageOf } from "./message.ts";

const USAGE = `stepopt-grade TASK.ll ANSWERS_FOLDER: grades each answer, and prints a table as CSV

  --program FILE     Also grade on this IR, which students have not seen. It may be given several times.
  --reference FILE   Your own analysis, for the programs whose facts the task does not record.
  --gradescope FILE  Also write the results.json that Gradescope reads.
  --points N         What a pass is worth there. The default is 1.`;

const OPTIONS = {
  program: { type: "string", multiple: true },
  reference: { type: "string" },
  gradescope: { type: "string" },
  points: { type: "string", default: "1" },
  help: { type: "boolean", short: "h" },
} as const;

function readText(path: string): NamedText {
  try {
    return { name: basename(path), text: decodeFile(readFileSync(path)).text };
  } catch (cause) {
    throw new Error(`cannot read ${path}: ${messageOf(cause)}`, { cause });
  }
}

/** A terminal shows one line that counts up. A log gets a line for each tenth. */
function showProgress(done: number, total: number): void {
  const text = `Graded ${done} of ${total} files`;
  if (process.stderr.isTTY) process.stderr.write(`\r${text}${done === total ? "\n" : ""}`);
  else if (done === total || done % Math.max(10, Math.ceil(total / 10)) === 0) console.error(text);
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.help) {
    console.log(USAGE);
    return;
  }
  const [task, folder, extra] = positionals;
  if (task === undefined || folder === undefined || extra !== undefined)
    throw new Error(`give a task and one folder\n${USAGE}`);
  if (!/^\d+(\.\d+)?$/.test(values.points))
    throw new Error(`--points takes a number, not \`${values.points}\``);

  const { program: programs = [], reference } = values;
  const exam = await setExam(
    readText(task),
    programs.map(readText),
    reference === undefined ? null : readText(reference),
  );
  const files = listAnswers(folder, [task, ...programs, ...(reference === undefined ? [] : [reference])]);
  const graded = await gradeAll(exam, files, (done) => showProgress(done, files.length));
  const rows = graded.filter((row) => row !== null);

  process.stdout.write(csvOfClass(rows));
  for (const { file } of files.filter((_, index) => graded[index] === null))
    console.error(`Skipped ${printable(file)}: it is no .ll, .js or .txt file, and holds no link`);
  console.error(rows.length === 0 ? `There is no answer in ${folder}` : tally(rows));
  if (values.gradescope !== undefined) {
    mkdirSync(dirname(values.gradescope), { recursive: true });
    writeFileSync(values.gradescope, gradescopeResults(rows, Number(values.points)));
  }
}

// A reader such as `head` may leave early.
process.stdout.on("error", () => (process.exitCode = 1));
try {
  await main();
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  process.exitCode = 1;
}
