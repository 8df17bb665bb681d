// Grades 300 answers to a task of each kind, beside the least that a grader made of LLVM's tools would do.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail } from "../shell.ts";
import { readAnswers } from "../task-answers.ts";
import { cargoTargetFolder } from "../toolchain.ts";
import { inTurns, saved } from "./timing.ts";

const CLASS_SIZE = 300;
const TASKS = ["06a-hoist-a-load", "02b-live-variables", "04b-intervals", "01c-powers-of-two"];

/** Half the class is right, and the rest take the task's other answers in turn. No two files are the same. */
function writeClass(task: string, size: number): string {
  const folder = join(cargoTargetFolder(), "bench/class");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const [right, ...others] = readAnswers(task);
  const comment = readFileSync(task, "utf8").includes("answer: analysis") ? "//" : ";";
  for (let index = 0; index < size; index++) {
    const answer = index % 2 === 0 ? right : others[(index >> 1) % others.length];
    writeFileSync(join(folder, `${index}.txt`), `${answer?.text ?? ""}\n${comment} student ${index}\n`);
  }
  return folder;
}

function seconds(work: () => void): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

export async function grading(): Promise<void> {
  // LLVM's tools get the smallest program there is, so this is only what it takes to start them.
  const program = saved("least.ll", "define i32 @main() {\n  ret i32 0\n}\n");
  const loop = `for i in $(seq ${CLASS_SIZE}); do opt-22 -disable-output "$0" && lli-22 "$0" || exit 1; done`;
  const startLlvm = (): number => seconds(() => execFileSync("sh", ["-c", loop, program]));
  for (const name of TASKS) {
    const task = `tasks/${name}.ll`;
    const tables = new Set<string>();
    const gradeAll = (folder: string): number =>
      seconds(() =>
        tables.add(String(execFileSync("node", ["lib/grade-command.js", task, folder], { stdio: "pipe" }))),
      );
    const folder = writeClass(task, CLASS_SIZE);
    const [ours, theirs] = await inTurns(1, () => gradeAll(folder), startLlvm);
    if (tables.size !== 1) fail(`two runs on ${name} gave different tables`);
    const growth = gradeAll(writeClass(task, 10 * CLASS_SIZE)) / ours;
    const ratio = (ours / theirs).toFixed(2);
    console.log(
      `${name}: ${ours.toFixed(1)} s, opt-22 and lli ${theirs.toFixed(1)} s: ratio ${ratio}; ten times the class takes ${growth.toFixed(1)} times as long`,
    );
  }
}
