// npm run examples: compiles the C of each example and task, and writes the IR below it.

import { writeFileSync } from "node:fs";
import { loadEngine } from "../engine.ts";
import { compileExample, fieldsOf, printExample, readExamples } from "../examples.ts";
import { fail, say } from "../shell.ts";
import { buildEngine } from "../site.ts";
import { readAnswers } from "../task-answers.ts";

// The engine makes the profiles.
buildEngine("release");
const engine = await loadEngine();
for (const example of [...readExamples(), ...readExamples("tasks")]) {
  const ir = compileExample(engine, example);
  if (ir === example.ir) continue;
  writeFileSync(example.file, printExample({ ...example, ir }));
  say(`Wrote ${example.file}`);
}

// A task's reference is the facts of the first right answer that its tests have.
const { withReference } = await import("../../package/grading/exam.ts");
for (const task of readExamples("tasks").filter((it) =>
  fieldsOf(it, "goal").includes("facts == reference"),
)) {
  const right =
    readAnswers(task.file).find(({ status }) => status === "pass") ??
    fail(`${task.file} has no right answer`);
  writeFileSync(task.file, await withReference(printExample(task), right.text));
}
