// The command that grades a folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { readAnswers } from "../../scripts/task-answers.ts";

const scratch = mkdtempSync(join(tmpdir(), "stepopt-"));
after(() => rmSync(scratch, { recursive: true }));

function folderOf(files: Record<string, string | Buffer>) {
  const folder = mkdtempSync(join(scratch, "class-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

function run(...args: string[]) {
  const ended = spawnSync("node", ["lib/grade-command.js", ...args], { encoding: "utf8" });
  const cellsOf = (line: string) =>
    [...line.matchAll(/"((?:[^"]|"")*)"/g)].map(([, cell]) => cell.replaceAll('""', '"'));
  const [columns, ...rows] = ended.stdout.split("\r\n").slice(0, -1).map(cellsOf);
  return {
    ...ended,
    columns,
    rows,
    statuses: Object.fromEntries(rows.map(([file, status]) => [file, status])),
  };
}

function linkTo(link: object) {
  const payload = deflateSync(JSON.stringify({ stages: [], ...link })).toString("base64url");
  return `https://example.org/stepopt/#v1.${payload.length}.${payload}`;
}

const TASK = "tasks/01a-multiply-by-shifts.ll";
const source = readFileSync(TASK, "utf8");
const [right, wrong, , partial] = readAnswers(TASK).map(({ text }) => text);

test("an answer passes however it is sent", () => {
  const link = linkTo({ source, answer: right });
  const files = {
    "plain.ll": right,
    "group a/Zoë/deep/ANSWER.LL": right,
    "windows.txt": `\uFEFF${right.replaceAll("\n", "\r\n")}`,
    "old-mac.ll": right.replaceAll("\n", "\r"),
    "notepad.txt": Buffer.from(`\uFEFF${right}`, "utf16le"),
    "chat.txt": `Here it is:\n\`\`\`llvm\n${right}\`\`\`\nThanks!`,
    "notes.md": `# Answer\n\`\`\`\n${right}\`\`\`\n`,
    "mentions-a-link.ll": `; From ${linkTo({ source, answer: wrong })}\n${right}`,
    "link.txt": `Dear Professor,\r\n\r\nmy answer is at ${link}. The task was ${linkTo({ source })}\r\n`,
    "link-in-a-comment.ll": `; ${link}`,
    "wrapped.txt": link.replace(/.{70}/g, "$&\n> "),
    "submission.html": `<meta http-equiv="Refresh" content="0; url=${link}"><a href="${link}">link</a>`,
    "edited-and-shared.txt": linkTo({ source: right }),
  };
  const { statuses, status } = run(TASK, folderOf(files));
  assert.deepEqual(statuses, Object.fromEntries(Object.keys(files).map((file) => [file, "pass"])));
  assert.equal(status, 0);
});

test("each bad answer gets its row and its cause, and stray files are named", () => {
  const folder = folderOf({
    "a-wrong.ll": wrong,
    "b-partial.ll": partial,
    "c-empty.txt": "",
    "d-bitcode.ll": Buffer.from([0x42, 0x43, 0xc0, 0xde]),
    "e-huge.ll": right + " ".repeat(3e6),
    "f-cut.txt": linkTo({ source, answer: right }).slice(0, -20),
    "g-shared.txt": linkTo({ source }),
    "h-two.txt": `${linkTo({ source, answer: right })}\n${linkTo({ source, answer: wrong })}`,
    "i-own-goals.txt": linkTo({
      source: source.replace("count(mul) == 0", "count(mul) < 9"),
      answer: partial,
    }),
    "j-c.txt": "unsigned scale(unsigned x, unsigned y) {\n  return (x << 3) + (y << 3) - y;\n}\n",
    "l-other.txt": linkTo({ source: "; goal: facts == dominators", answer: "const start = 1;" }),
    "notes.pdf": Buffer.from([0x25, 0x50, 0, 0xff]),
    ".DS_Store": "",
    "__MACOSX/._a-wrong.ll": "",
    "task.ll": source,
  });
  symlinkSync(join(folder, "a-wrong.ll"), join(folder, "k-symbolic.ll"));
  symlinkSync(folder, join(folder, "circle"));
  const { columns, rows, stdout, stderr } = run(join(folder, "task.ll"), folder);
  assert.deepEqual(columns, ["file", "status", "goals_met", "goals", "feedback"]);
  const expected = [
    /^a-wrong.ll,wrong,0,2,The answer differs on/,
    /^b-partial.ll,incomplete,1,2,The goal `count\(mul\) == 0` is not met/,
    /^c-empty.txt,unreadable,0,2,.*empty/,
    /^d-bitcode.ll,unreadable,.*bitcode/,
    /^e-huge.ll,unreadable,.*larger than 2 MB/,
    /^f-cut.txt,unreadable,.*cut off/,
    /^g-shared.txt,unreadable,.*holds no answer/,
    /^h-two.txt,unreadable,.*2 different answers/,
    /^i-own-goals.txt,incomplete/,
    /^j-c.txt,unreadable,.* C\b/,
    /^k-symbolic.ll,unreadable,.*cannot be opened/,
    /^l-other.txt,unreadable,0,2,The link is from a task with another program/,
  ];
  assert.equal(rows.length, expected.length, stdout);
  rows.forEach((row, index) => assert.match(row.join(), expected[index]));
  assert.match(stderr, /Graded 14 of 14 files[^]*Skipped notes.pdf/);
  assert.equal(run(join(folder, "task.ll"), folder).stdout, stdout);
});

test("no cell is a formula, and no name steers the terminal", () => {
  const names = [
    "=1+1.ll",
    "+1.ll",
    "-1.ll",
    "@SUM(1).ll",
    " =1.ll",
    'a";=1.ll',
    "\u001b[2J.ll",
    "\u001b[2J.pdf",
  ];
  const { rows, stdout, stderr } = run(TASK, folderOf(Object.fromEntries(names.map((name) => [name, ""]))));
  assert.equal(rows.length, names.length - 1);
  for (const cell of rows.flat()) assert.doesNotMatch(cell, /(^|;)\s*[=+\-@]/);
  assert.ok(!(stdout + stderr).includes("\u001b"));
});

test("endless scripts stop no other, and Gradescope learns nothing of an unseen program", () => {
  const analysis = readAnswers("03a-dominators.ll")[0].text;
  const picky = `if (fn.name !== "@search") throw Error(fn.name);\n${analysis}`;
  const folder = folderOf({ "1.js": "for (;;);", "2.js": picky, "3.js": analysis, "4.js": analysis });
  const results = join(scratch, "results/results.json");
  const unseen = join(folderOf({ "unseen.ll": "define void @secret() {\nret void\n}" }), "unseen.ll");
  const { statuses, stdout } = run(
    "tasks/03a-dominators.ll",
    folder,
    "--program",
    unseen,
    "--points",
    "2.5",
    "--gradescope",
    results,
  );
  assert.deepEqual(statuses, { "1.js": "undecided", "2.js": "wrong", "3.js": "pass", "4.js": "pass" });
  assert.match(stdout, /On unseen.ll: .*@secret/);
  const written = readFileSync(results, "utf8");
  assert.doesNotMatch(written, /secret/);
  const { score, tests } = JSON.parse(written);
  assert.equal(score, 2.5);
  assert.deepEqual(
    tests.map((it: Record<string, unknown>) => [it.name, it.status, it.score, it.max_score].join()),
    ["1.js,failed,0,2.5", "2.js,failed,0,2.5", "3.js,passed,2.5,2.5", "4.js,passed,2.5,2.5"],
  );
});

test("a task or arguments that cannot be used give an error, and no table", () => {
  const folder = folderOf({ "bad.ll": source.replace("count(mul)", "count(mull)") });
  for (const [args, message] of [
    [[join(folder, "bad.ll"), folder], /^error: bad.ll:7: this goal cannot be read/],
    [[TASK, join(folder, "absent")], /^error: .*absent/],
    [[TASK], /^error: give a task and one folder/],
    [[TASK, folder, "--program", TASK], /^error: .*one program/],
    [[TASK, folder, "--points", "many"], /^error: --points/],
  ] as const) {
    const { status, stdout, stderr } = run(...args);
    assert.match(stderr, message);
    assert.deepEqual([status, stdout], [1, ""]);
  }
});
