// A task's header: what each goal measures, what cannot be read, and unseen programs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { grade } from "../../lib/node.js";
import { readAnswers } from "../../scripts/task-answers.ts";

const PROGRAM = `
define i32 @sum(ptr %a, i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %s = phi i32 [ 0, %entry ], [ %add, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %end
body:
  %place = getelementptr i32, ptr %a, i32 %i
  %item = load i32, ptr %place
  %add = add i32 %s, %item
  %next = add nsw i32 %i, 1
  br label %head
end:
  ret i32 %s
}
define i32 @cube(i32 %x) {
  %square = mul i32 %x, %x
  %cube = mul i32 %square, %x
  ret i32 %cube
}
`;

test("each measure has its value", async () => {
  const goals = [
    ...["count(instructions) == 14", "count(blocks) == 5", "count(branches) = 1", "count(br) == 3"],
    ...["count(add) >= 2", "count(add nsw) < 2", "count(mul) == 0 in @sum", "count(mul)>1 in cube"],
    ...["executed(load) == 10", "executed(branches) == 11", "executed(instructions) == 63"],
    ...["executed(load) == 2 on @sum([5, 6, 7], 2)", "executed(mul) != 0 on cube(3)"],
  ];
  const header = goals.map((goal) => `; goal: ${goal}\n`).join("");
  const found = await grade(`; run: sum([1..10], 10)\n${header}${PROGRAM}`, PROGRAM);
  assert.deepEqual(
    found.goals,
    goals.map((goal) => ({ goal, isMet: true })),
  );
});

for (const [lines, message] of [
  ["goal: count(mull) == 0", /^task:2: .*did you mean `mul`/],
  ["goal: count(mul)", /^task:2: .*comparison is missing/],
  ["goal: count(mul) == none", /^task:2: .*whole number/],
  ["goal: count(mul) <= 1,000", /^task:2: .*left over/],
  ["goal: fewer loads", /^task:2: .*starts with `count/],
  ["goal: count(mul) == 0 in @square", /^task:2: .*no function `square`/],
  ["goal: executed(load) < 5", /^task:2: .*say what to run/],
  ["goal: executed(load) < 5\n; run: sum(1, 2, 3)", /^task:3: /],
  ["goal: executed(load) < 5 on sum([1], 9)", /^task:2: .*undefined behavior/],
  ["goal: facts == liveness", /^task:2: .*live-variables/],
  ["goal: facts == dominators\n; goal: count(mul) == 0", /^task:3: .*changes no code/],
  ["goal: facts == reference", /no facts are recorded/],
  ["goal: count(mul) == 0\n; answer: essay", /^task:3: /],
  ["goal: count(mul) == 0\n; prepare: nonsense", /^task:3: /],
  ["goal: count(mul) == 0\n; gaol: count(add) == 0", /^task:3: a goal's line/],
  ["goal: count(mul) == 0\n\n; goal: count(add) == 0", /^task:4: a goal's line/],
  ["watch: Nothing.", /needs a line such as `; goal:/],
] as const) {
  test(`${lines.replaceAll("\n", " ")} is refused`, async () => {
    await assert.rejects(grade(`; title: A task\n; ${lines}\n${PROGRAM}`, PROGRAM), { message });
  });
}

test("a goal's call is a test too, of an input that the check would hardly find", async () => {
  const hashed =
    "%h = mul i64 %x, 6364136223846793005\n%g = lshr i64 %h, 29\n%k = xor i64 %h, %g\n%m = mul i64 %k, %k";
  const key = BigInt.asUintN(64, 987654321987n * 6364136223846793005n);
  const square = BigInt.asIntN(64, (key ^ (key >> 29n)) ** 2n);
  const task = `; goal: executed(load) == 0 on f(987654321987)\ndefine i1 @f(i64 noundef %x) {\nret i1 false\n}`;
  const found = await grade(
    task,
    `define i1 @f(i64 noundef %x) {\n${hashed}\n%is = icmp eq i64 %m, ${square}\nret i1 %is\n}`,
  );
  assert.equal(found.status, "wrong");
  assert.match(found.feedback, /987654321987/);
});

test("a count within one function follows the work into another", async () => {
  const square = (name: string) => `define i32 @${name}(i32 %x) {\n%y = mul i32 %x, %x\nret i32 %y\n}\n`;
  const caller = "define i32 @f(i32 %x) {\n%y = call i32 @g(i32 %x)\nret i32 %y\n}\n";
  const found = await grade(
    `; goal: count(mul) == 0 in @f\n${square("f")}${square("g")}`,
    caller + square("g"),
  );
  assert.equal(found.status, "incomplete");
});

test("an answer is read for the task's target", async () => {
  const field =
    "define i64 @f(ptr %p) {\n%q = getelementptr {i32, i64}, ptr %p, i32 0, i32 1\n%v = load i64, ptr %q\nret i64 %v\n}";
  const found = await grade(`; goal: count(mul) == 0\ntarget datalayout = "e-i64:64"\n${field}`, field);
  assert.equal(found.status, "pass", found.feedback);
});

const taskFile = (name: string) => readFileSync(`tasks/${name}.ll`, "utf8");
const rightAnswer = (name: string) => readAnswers(`${name}.ll`)[0].text;
const unseen = readFileSync("www/examples/02c-available-expressions.ll", "utf8");

test("an unseen program catches a script that has learnt the facts by heart", async () => {
  const task = taskFile("03a-dominators");
  const blocks = ["entry", "while.cond", "while.body", "if.then", "if.end", "while.end"].map(
    (it) => `%${it}`,
  );
  const byHeart = rightAnswer("03a-dominators").replace(
    "fact.add(",
    `if (${JSON.stringify(blocks)}.includes(block.name)) fact.add(`,
  );
  assert.equal((await grade(task, byHeart)).status, "pass");
  const found = await grade(task, byHeart, { programs: { "loop.ll": PROGRAM } });
  assert.match(found.feedback, /^On loop.ll: In @sum, .*%head/);
  assert.equal(found.status, "wrong");
  assert.equal(
    (await grade(task, rightAnswer("03a-dominators"), { programs: { "loop.ll": PROGRAM } })).status,
    "pass",
  );
});

test("recorded facts hold only for their program, and the teacher's script gives those of another", async () => {
  const [task, reference] = [taskFile("04a-signs"), rightAnswer("04a-signs")];
  await assert.rejects(
    grade(task, reference, { programs: { unseen } }),
    /^Error: unseen: no facts are recorded/,
  );
  assert.equal((await grade(task, reference, { programs: { unseen }, reference })).status, "pass");
  await assert.rejects(
    grade(task.replace("store i32 -2", "store i32 2"), reference),
    /no facts are recorded/,
  );
  const mistaken = readAnswers("04a-signs.ll")[1].text;
  await assert.rejects(
    grade(task, reference, { programs: { unseen }, reference: mistaken }),
    /no right answer/,
  );
  assert.equal((await grade(task.replaceAll("\n", " \r\n"), reference)).status, "pass");
});

test("for rules an unseen program brings its own goals, whose errors have its own lines", async () => {
  const [task, rules] = [taskFile("01c-powers-of-two"), readAnswers("01c-powers-of-two.ll")];
  const program = "define i32 @f(i32 %x) {\n%y = mul i32 %x, 64\nret i32 %y\n}";
  const programs = { wide: `; goal: count(mul) == 0\n${program}` };
  assert.equal((await grade(task, rules[0].text, { programs })).status, "pass");
  assert.equal((await grade(task, rules[1].text, { programs })).status, "incomplete");
  await assert.rejects(grade(task, "", { programs: { program } }), /goals of its own/);
  await assert.rejects(
    grade(task, "", { programs: { bad: `; title: Bad\n; goal: count(mul)\n${program}` } }),
    /^Error: bad:2: /,
  );
});

test("a script agrees with the built-in analyses on real programs, in SSA form too", async () => {
  const programs = Object.fromEntries(
    ["09l-refusals", "07g-switch-in-a-nest", "03b-irreducible", "10f-output-sets"].map((name) => [
      name,
      readFileSync(`www/examples/${name}.ll`, "utf8"),
    ]),
  );
  for (const name of ["02a-reaching-definitions", "02b-live-variables", "02c-available-expressions"]) {
    const found = await grade(taskFile(name), rightAnswer(name), { programs });
    assert.equal(found.status, "pass", found.feedback);
  }
  const withPhis = `${rightAnswer("02b-live-variables")}
    function edge(from, to, fact) {
      for (const { operands } of to.instructions.filter((it) => it.opcode === "phi"))
        fact = fact.union(new Set(fn.variables.filter((it) => it === operands[operands.indexOf(from.name) - 1])));
      return fact;
    }`;
  const inSsa = `; prepare: mem2reg\n${taskFile("02b-live-variables")}`;
  assert.equal((await grade(inSsa, rightAnswer("02b-live-variables"))).status, "wrong");
  assert.equal((await grade(inSsa, withPhis, { programs })).status, "pass");
});
