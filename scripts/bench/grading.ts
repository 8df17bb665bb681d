// Grades 300 answers to a task of each kind, beside the least that a grader made of LLVM's tools would do.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail } from "../shell.ts";
import { readAnswers } from "../task-answers.ts";
import { cargoTargetFolder } from "../toolchain.ts";
import { median, saved } from "./timing.ts";

const CLASS_SIZE = 300;
const TASKS = [
  "08a-dead-stores",
  "06a-hoist-a-load",
  "07a-unswitch",
  "02b-live-variables",
  "04b-intervals",
  "01c-powers-of-two",
];
const GROWN_TASK = "02b-live-variables";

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

function gradeClass(name: string, size: number): { time: number; table: string } {
  const task = `tasks/${name}.ll`;
  const args = ["lib/grade-command.js", task, writeClass(task, size)];
  let table = "";
  const time = seconds(() => (table = execFileSync("node", args, { stdio: "pipe", encoding: "utf8" })));
  return { time, table };
}

export function grading(): void {
  // LLVM's tools get the smallest program there is, so this is only what it takes to start them.
  const program = saved("least.ll", "define i32 @main() {\n  ret i32 0\n}\n");
  const loop = `for i in $(seq ${CLASS_SIZE}); do opt-22 -disable-output "$0" && lli-22 "$0" || exit 1; done`;
  const startLlvm = (): number => seconds(() => execFileSync("sh", ["-c", loop, program]));
  const theirs = median([startLlvm(), startLlvm(), startLlvm()]);
  console.log(`opt-22 and lli, ${CLASS_SIZE} times: ${theirs.toFixed(1)} s`);
  for (const name of TASKS) {
    const [first, second] = [gradeClass(name, CLASS_SIZE), gradeClass(name, CLASS_SIZE)];
    if (first.table !== second.table) fail(`two runs on ${name} gave different tables`);
    const ours = (first.time + second.time) / 2;
    console.log(`${name}: ${ours.toFixed(1)} s, ratio ${(ours / theirs).toFixed(2)}`);
  }
  const [usual, large] = [gradeClass(GROWN_TASK, CLASS_SIZE), gradeClass(GROWN_TASK, 10 * CLASS_SIZE)];
  console.log(
    `${GROWN_TASK}: ten times the class takes ${(large.time / usual.time).toFixed(1)} times as long`,
  );
}
