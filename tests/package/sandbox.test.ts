// A stranger's script: what it cannot reach, and how it is stopped.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Playground } from "#engine";
import { grade } from "../../lib/node.js";
import { gradeOn, sandboxFor } from "../../lib/grading/exam.js";
import { readAnswers } from "../../scripts/task-answers.ts";

const task = readFileSync("tasks/02b-live-variables.ll", "utf8");
const right = readAnswers("02b-live-variables.ll")[0].text;
const gradeAfter = (line: string) => gradeOn(task, "analysis", `${line};\n${right}`);

for (const [script, status, words] of [
  ["for (;;)", "undecided", "on line 1: it has used up its steps"],
  ["for (;;) try { for (;;); } catch {}", "undecided", "its steps"],
  ["for (;;) 'x'.repeat(5e6)", "undecided", "its steps"],
  ["const bytes = new Uint8Array(8e6); for (;;) bytes.slice()", "undecided", "its steps"],
  ["Array(2 ** 32 - 1).indexOf(1)", "undecided", "its steps"],
  ["/(a+)+$/.test('a'.repeat(90) + 'b')", "undecided", "its steps"],
  ["throw { toJSON() { for (;;); } }", "undecided", "its steps"],
  ["for (;;) console.log('x'.repeat(1e6))", "undecided", "its steps"],
  ["const all = []; for (;;) all.push(new ArrayBuffer(1e6))", "undecided", "32 MiB"],
  ["try { new ArrayBuffer(1e9) } catch {}", "undecided", "32 MiB"],
  ["let text = 'x'; for (;;) text += text", "undecided", "32 MiB"],
  ["function again() { again() } again()", "undecided", "nested too deeply"],
  ["JSON.parse('['.repeat(1e5))", "undecided", "nested too deeply"],
  ["function edge() { return 'x'.repeat(1e5) }", "undecided", "a fact is longer"],
  ["function edge(a, b, fact) { return fact.add(fact) }", "wrong", "nested more than"],
  ["fn.blocks[0].instructions[0].opcode = 'add'", "wrong", "read-only"],
  ["\n\nnull.field", "wrong", "on line 3: TypeError"],
  ["JSON.stringify = () => '{\"fact\": 1}'", "wrong", "JavaScript's own objects"],
  ['JSON.stringify = () => \'{"failure": {"blame": "pass"}}\'', "wrong", "JavaScript's own objects"],
  ["}) + (() => {", "unreadable", "on line 1: SyntaxError"],
  ["const quoted = “text”", "pass", ""],
  ["const depth = (n) => n && 1 + depth(n - 1); depth(150)", "pass", ""],
]) {
  test(`${script.trim()} is ${status}`, async () => {
    const found = await gradeAfter(script);
    assert.equal(found.status, status, found.feedback);
    assert.ok(found.feedback.includes(words), found.feedback);
    assert.ok(found.log.length <= 201 && found.log.every((line) => line.length <= 500));
  });
}

test("a script has no network, files, clock or chance", async () => {
  const names =
    "Date performance setTimeout fetch XMLHttpRequest WebSocket localStorage require process std os WebAssembly Math.random";
  const { log } = await gradeAfter(`console.log(new Set([${names.split(" ").map((it) => `typeof ${it}`)}]))`);
  assert.deepEqual(log, ["{undefined}"]);
});

test("a script is stopped at the same step in every run, and leaves nothing for the next", async () => {
  const script = "Set.prototype.add = null; for (let i = 0; ; i++) if (i % 20000 === 0) console.log(i)";
  const [first, second] = [await gradeAfter(script), await gradeAfter(script)];
  assert.ok(first.log.length > 3 && first.log.length < 200);
  assert.deepEqual(first, second);
  assert.equal((await grade(task, right)).status, "pass");
});

test("the log writes facts, blocks and instructions", async () => {
  const { log } = await gradeAfter(
    "console.log('a', new Map([['%x', [0, Infinity]]]), new Set(), fn.blocks[0], fn.instructions.at(-1), ['1', 1])",
  );
  assert.deepEqual(log, ['a {%x=[0, ∞]} ∅ %entry ret i32 %7 ["1", 1]']);
});

test("a script has the steps of the built-in analysis, and a wrong one ends on its fault", async () => {
  const kindsIn = ({ json }: { json: string }) =>
    JSON.parse(json).outline.stages[0].steps.map((step: { anchor: { kind: string } }) => step.anchor.kind);
  const kindsOf = async (script: string) =>
    kindsIn(
      new Playground().runAnswer(task, script, (await sandboxFor("analysis", script)).call, "textbook"),
    );
  const builtIn = kindsIn(
    new Playground().run(task, [{ pass: "live-variables", options: {} }], "llvm", null),
  );
  assert.deepEqual(
    await kindsOf(right),
    builtIn.filter((kind: string) => kind !== "dataflow.gen-kill"),
  );
  assert.equal((await kindsOf(right.replace("fact.delete", "fact.has"))).at(-1), "dataflow.fault");
  // These are the marks by which the engine's own sentences refer to a function.
  const forging = `const direction = "forward", start = 0, boundary = "\\uE000v999\\uE001x\\uE002";
    const meet = (a) => a, transfer = () => boundary;`;
  assert.equal((await kindsOf(forging)).at(-1), "dataflow.fault");
});
