// The test of a student's rule. `src/analysis/rules/proof.rs` also holds it against z3.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { grade } from "../../lib/node.js";

const task = (body = "", goal = "count(fdiv) == 0") =>
  `; answer: rules\n; goal: ${goal}\ndefine i32 @f(i32 %x) {\n${body || "ret i32 %x"}\n}\n`;

test("no rule of instcombine's own table is called wrong", async () => {
  const lines = readFileSync("src/analysis/rules/table.rules", "utf8").split("\n");
  for (const line of lines.filter((it) => /^[^;]/.test(it))) {
    const { status, feedback } = await grade(task(), line);
    assert.equal(status, "pass", feedback);
  }
});

for (const [rule, status, words] of [
  ["mul nsw %x, C -> shl nsw %x, log2(C) if is_power_of_2(C)", "wrong", "`i8 C = -128`"],
  ["icmp sgt (add %x, 1), %x -> true", "wrong", "`i8 %x = 127`, the pattern is false"],
  ["icmp sgt (add nsw %x, 1), %x -> true", "pass", ""],
  ["select %c, %d, false -> and %c, %d", "wrong", "`i1 %d = poison`"],
  ["lshr %x, %y -> udiv %x, (shl 1, %y)", "wrong", "the result has undefined behavior"],
  ["sext %x -> zext %x if greatest_signed(%x) <s 5", "wrong", "`greatest_signed(%x) ="],
  ["sext %x -> zext %x if is_non_negative(%x)", "pass", ""],
  ["add %x, %x -> shl %x, 1", "pass", ""],
  ["icmp eq (mul %x, 1000), 5000 -> icmp eq %x, 5", "wrong", "the pattern is true"],
  ["lshr (shl %x, 24), 24 -> and %x, 255", "wrong", "i64"],
  ["add %x, C -> %x if C == 1000", "wrong", "C = 1000"],
  ["lshr (shl %x, 24), 24 -> and %x, 255 if width(%x) == 32", "undecided", "too many inputs"],
  ["add %x, C -> %x if C <u 0", "undecided", "applies to none"],
  ["add\u00A0%x, 0 −> %x", "pass", ""],
  ["add %x, 0 -> %x + 0", "unreadable", "at line 1"],
  [`add %x, ${"(".repeat(5000)}`, "unreadable", "at most 400"],
  [`${"add (".repeat(9)}add %x, 1${"), 1".repeat(9)} -> %x`, "unreadable", "at most 8"],
  [
    "select (icmp eq %a, 99), (icmp eq %b, %c), (icmp eq %d, %e) -> select (icmp eq %a, 99), (icmp eq %b, %c), (icmp eq %d, %e)\n".repeat(
      100,
    ),
    "undecided",
    "",
  ],
  ["add %x, 0 -> %x\n".repeat(101), "unreadable", "at most 100 rules"],
]) {
  test(`${rule.slice(0, 70).split("\n")[0]} is ${status}`, async () => {
    const found = await grade(task(), rule);
    assert.equal(found.status, status, found.feedback);
    assert.ok(found.feedback.includes(words), found.feedback);
  });
}

test("a rule may make the code longer, but applies only where its numbers fit and never doubles undef", async () => {
  const rule = "mul %x, 9 -> add (shl %x, 3), %x";
  const statusOn = async (body: string) =>
    (await grade(task(`${body}\nret i32 %x`, "count(mul) == 0"), rule)).status;
  assert.equal(await statusOn("%a = mul i32 %x, 9"), "pass");
  assert.equal(await statusOn("%t = trunc i32 %x to i3\n%a = mul i3 %t, 1"), "incomplete");
  assert.equal(await statusOn("%a = mul i32 undef, 9"), "incomplete");
});
