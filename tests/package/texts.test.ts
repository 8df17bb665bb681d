// What the page writes for other programs to read: a table's three formats, and `restrict` in the C.

import assert from "node:assert/strict";
import { test } from "node:test";
import { withRestrict } from "../../www/explanation/restrict.ts";
import { TABLE_FORMATS } from "../../www/explanation/table-formats.ts";

const table = {
  title: "All visits",
  columns: ["Block", "in"],
  rows: [
    { cells: ["%a_b", "{i₁₂, a | b}"], isNew: false },
    { cells: ['=cmd("x")', "∅"], isNew: true },
    { cells: ["[\\input]", "-3"], isNew: false },
  ],
};

test("Markdown keeps each cell in its column", () => {
  const lines = TABLE_FORMATS.Markdown(table).split("\n");
  assert.deepEqual(lines.slice(0, 3), ["| Block | in |", "| --- | --- |", "| %a\\_b | {i₁₂, a \\| b} |"]);
});

test("LaTeX gets no command from a cell", () => {
  const lines = TABLE_FORMATS.LaTeX(table).split("\n");
  assert.equal(lines[3], String.raw`\%a\_b & \{i$_{12}$, a \textbar{} b\} \\`);
  assert.equal(lines[5], String.raw`{}[\textbackslash{}input] & -3 \\`);
});

test("no cell of the CSV is a formula", () => {
  const lines = TABLE_FORMATS.CSV(table).split("\r\n");
  assert.equal(lines[2], `"'=cmd(""x"")","∅"`);
  assert.equal(lines[3], `"[\\input]","-3"`);
});

test("restrict goes to the parameter of the right function", () => {
  const edit = (c: string, owner: string, cLine: number) =>
    withRestrict(c, [{ function: owner, name: "k" }], [{ name: owner, source: null, cLine }]);
  assert.equal(
    edit("void g(int *k) {}\nvoid f(int *kk,\n int *k) { *k = 1; }", "f", 2),
    "void g(int *k) {}\nvoid f(int *kk,\n int *restrict k) { *k = 1; }",
  );
  assert.equal(edit("void f(int k[]) {}", "f", 1), "void f(int k[restrict]) {}");
  assert.equal(edit("void f(int &k) {}", "_Z1fRi", 1), "void f(int &__restrict k) {}");
  assert.equal(edit("void f(Pointer k) { *k = 1; }", "f", 1), null);
});
