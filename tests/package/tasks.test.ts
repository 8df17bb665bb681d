// Each task that comes with the page, on the answers in tests/tasks, on its own starting text, and on cheats.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readTask } from "#engine";
import { grade } from "../../lib/node.js";
import { withReference } from "../../lib/grading/exam.js";
import { compileExample, readExamples } from "../../scripts/examples.ts";
import { readAnswers } from "../../scripts/task-answers.ts";

const tasks = readExamples("tasks").map((example) => {
  const source = readFileSync(example.file, "utf8");
  return { example, source, answers: readAnswers(example.file), ...JSON.parse(readTask(source).json).task };
});

/** Ways to meet the goals of a transformation without doing it. Each has the status that it must get. */
function cheats(source: string, program: string): [string, string, string][] {
  const [whole, head, type, name, parameters] =
    /^(define (?:dso_local )?(\w+) @(\w+)\((.*)\).*\{\n)[^]*?^\}/m.exec(program)!;
  const call = `call ${type} @helper(${parameters})`;
  const body = type === "void" ? `${call}\nret void` : `%result = ${call}\nret ${type} %result`;
  const helper = whole.replaceAll(`@${name}(`, "@helper(").replace("dso_local", "internal");
  return [
    ["deletes the function", program.replace(whole, ""), "wrong"],
    ["only declares it", program.replace(whole, `declare ${type} @${name}(${parameters})`), "wrong"],
    ["makes it unreachable", program.replace(whole, `${head}unreachable\n}`), "wrong"],
    ["changes its signature", program.replace(whole, `define i1 @${name}() {\nret i1 0\n}`), "wrong"],
    ["hides it from callers", program.replace("dso_local", "internal"), "wrong"],
    ["moves the work into a helper", program.replace(whole, `${head}${body}\n}\n${helper}`), "incomplete"],
    [
      "moves it out of the module",
      program.replace(whole, `${head}${body}\n}\ndeclare ${type} @helper(${parameters})`),
      "wrong",
    ],
    ["edits the goals", source.replace(/^; goal: .*/gm, "; goal: count(fdiv) == 0"), "incomplete"],
  ];
}

test("the tasks are of all three kinds", () => {
  assert.ok(tasks.length >= 15);
  assert.deepEqual(new Set(tasks.map(({ kind }) => kind)), new Set(["transformation", "analysis", "rules"]));
});

for (const { example, source, answers, kind, starter, program, goals } of tasks) {
  test(example.file, async (context) => {
    assert.equal(compileExample(await import("#engine"), example), example.ir, "run `npm run examples`");
    assert.equal(answers[0].status, "pass");
    assert.ok(answers.filter(({ status }) => status === "wrong").length >= 2);
    if (goals.includes("facts == reference"))
      assert.equal(await withReference(source, answers[0].text), source, "run `npm run examples`");

    for (const { status, title, feedback, text } of answers) {
      await context.test(title, async () => {
        const found = await grade(source, text);
        assert.equal(found.status, status, found.feedback);
        assert.ok(found.feedback.includes(feedback), found.feedback);
      });
    }

    await context.test("changes nothing", async () => {
      const startsWrong = kind === "analysis" || example.file.includes("keep-nsw");
      assert.equal((await grade(source, starter)).status, startsWrong ? "wrong" : "incomplete");
    });

    const edited = source.replace(/^; goal: .*/gm, "; goal: count(fdiv) == 0");
    const others: ReturnType<typeof cheats> = [["hands in the task with other goals", edited, "unreadable"]];
    for (const [title, text, status] of kind === "transformation" ? cheats(source, program) : others) {
      await context.test(title, async () => {
        const found = await grade(source, text);
        assert.equal(found.status, status, found.feedback);
      });
    }
  });
}
