import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gatherHeaders, LIBRARY_FOLDER } from "../../scripts/clang/headers.ts";
import { compile } from "../../scripts/clang/node.ts";
import { loadEngine } from "../../scripts/engine.ts";
import { pipe, UNOPTIMIZED } from "../../scripts/llvm.ts";
import { findOnPath } from "../../scripts/shell.ts";

const engine = await loadEngine();
const withLlvm = { skip: !process.env.CI && !findOnPath("clang-22") && "it needs LLVM 22" };

function irOf(text: string): string {
  const { ir, diagnostics } = compile(text);
  assert.ok(ir, JSON.stringify(diagnostics));
  return ir;
}

/** Each diagnostic's line, the text that it underlines, and its message. */
function marksOf(text: string) {
  return compile(text).diagnostics.map(({ place, message }) => {
    return { line: place?.line, marked: place && text.slice(place.from, place.to), message };
  });
}

const nativeClang = (input: string, ...flags: string[]) =>
  execFileSync("clang-22", [...flags, "-o", "-"], { input, encoding: "utf8" });

test("the IR is as the passes want it", () => {
  const ir = irOf(
    "int f(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += i * 0.5 + 1; return sum; }",
  );
  for (const part of ['"x86_64-unknown-linux-gnu"', "%sum = alloca", "for.cond:", 'Variable(name: "sum"'])
    assert.ok(ir.includes(part), part);
  assert.doesNotMatch(ir, /optnone|unroll\.disable|lifetime|fmuladd|checksum|DIAssignID|PIC|ssp|http/);
});

test("every program prints what it prints with LLVM 22", withLlvm, () => {
  const folders = ["tests/package/c", "tests/programs", "../shared/programs", "../shared/lectures"];
  const files = folders.filter(existsSync).flatMap((it) => readdirSync(it).map((name) => join(it, name)));
  const sources = files.filter((file) => /\.c(pp)?$/.test(file));
  const programs = new Map(sources.map((file) => [readFileSync(file, "utf8"), file]));
  assert.ok(programs.size > 20);
  for (const [text, file] of programs) {
    const ir = irOf(text);
    const playground = new engine.Playground();
    assert.deepEqual(JSON.parse(playground.run(ir, []).json).diagnostics, [], file);
    if (!ir.includes(" @main(")) continue;
    const expected = pipe("lli-22", [], nativeClang("", "-w", ...UNOPTIMIZED, "-S", "-emit-llvm", file));
    assert.ok(expected, file);
    const [run] = playground.measure({
      step: 0,
      function: "main",
      typed: [],
      input: "",
      fuel: null,
    }).measurements;
    // The Run panel shows a repeated line once, with its count.
    const output = run.output.replace(/^(.*) {2}×(\d+)\n/gm, (_, line, count) => `${line}\n`.repeat(count));
    assert.deepEqual([output, run.trouble], [expected, null], file);
    if (file.startsWith("tests/package")) assert.equal(pipe("lli-22", [], ir), expected, file);
    playground.free();
  }
});

test(
  "the headers declare what glibc's do, and their constants have the same values and types",
  withLlvm,
  () => {
    const ours = readdirSync(LIBRARY_FOLDER).filter((name) => !name.startsWith("__"));
    const includes = [...ours, "limits.h", "float.h"].map((name) => `#include <${name}>\n`).join("");
    const headers = gatherHeaders();
    const text = [...ours, "__formats.h"].map((name) => headers[name]).join("\n");

    const constants = [...text.matchAll(/^#define ([A-Z]\w*) /gm)].map(([, name]) => name);
    const limits = ["CHAR_MIN", "INT_MAX", "LONG_MIN", "ULONG_MAX", "LLONG_MAX", "LDBL_MAX"];
    const definitions = [...constants, ...limits].map((name) => `typeof(${name}) is_${name} = ${name};\n`);
    const globalsOf = (ir: string) =>
      ir.match(/(?<=^@is_).*?(?=, align)/gm)!.map((it) => it.replace("dso_local ", ""));
    const program = includes + definitions.join("");
    assert.ok(constants.length > 250);
    assert.deepEqual(
      globalsOf(irOf(program)),
      globalsOf(nativeClang(program, "-S", "-emit-llvm", "-xc", "-")),
    );

    // Declaring a function or a type again is an error unless the two agree.
    const declarations = text
      .match(/^(?:typedef|extern|[a-zA-Z].*\().*;$/gm)!
      .filter((it) => !it.includes("div_t;"));
    const again = declarations.map((it) => it.replace(/ __[A-Z_]+/g, "").replace(/(\w+)\((?!\*)/, "($1)("));
    assert.ok(again.length > 130);
    nativeClang(includes + again.join("\n"), "-fsyntax-only", "-xc", "-");
  },
);

test("every header compiles alone and twice, without a warning", () => {
  const names = Object.keys(gatherHeaders()).filter((name) => !name.startsWith("__"));
  const including = (names: string[]) => [...names, ...names].map((name) => `#include <${name}>\n`).join("");
  for (const name of names) assert.deepEqual(compile(including([name])).diagnostics, [], name);
  assert.deepEqual(compile(including(names)).diagnostics, []);
});

test("the language is told from the text", () => {
  for (const [text, language] of [
    ['// class A; std::cout\nchar *s = "a::b"; int class, *new = (void *)0;', "C"],
    ["int f(void) { return missing; }", "C"],
    ["typedef int class; class x; int *p = (void *)&x;", "C"],
    ["template <class T> T id(T x) { return x; }", "C++"],
    ["void swap(int &a, int &b) { int t = a; a = b; b = t; }", "C++"],
    ["void swap(int &a, int &b) {\n  a = missing;\n}", "C++"],
    ["double f() { auto x = 1.5; return x; }", "C++"],
    ["int f() { try { throw 1; } catch (int e) { return e; } }", "C++"],
  ]) {
    const compiled = compile(text);
    assert.deepEqual([compiled.language, compiled.ir === null], [language, text.includes("missing")], text);
  }
});

test("errors and warnings stand at their places, in UTF-16", () => {
  const text =
    '\uFEFFint a = b;\r\nchar *s = "é😀"; int f(int x) { return x / 0; }\r\n#line 90\nint g(void) { nope; }';
  assert.deepEqual(
    marksOf(text).map(({ line, marked }) => [line, marked]),
    [
      [1, "b"],
      [2, "/ 0"],
      [4, "nope"],
    ],
  );
  const { ir, diagnostics } = compile("/* 😀 */ int f(void) { int idle; return 0; }");
  assert.ok(ir);
  const place = { line: 1, column: 27, from: 27, to: 31 };
  assert.deepEqual(diagnostics, [
    { severity: "warning", message: "unused variable 'idle' [-Wunused-variable]", place },
  ]);
});

test("an error in a macro or a header stands at the user's line, and notes join their error", () => {
  const [inMacro] = marksOf("#define HALF(x) (x / two)\nint f(int a) {\n  return HALF(a);\n}");
  assert.deepEqual([inMacro.line, inMacro.marked], [3, "HALF(a)"]);
  const [inHeader] = marksOf("#define puts 3\n\n#include <stdio.h>\n");
  assert.deepEqual([inHeader.line, inHeader.marked], [3, "#include <stdio.h>"]);
  const [twice, ...others] = marksOf("int x = 1;\nint x = 2;");
  assert.deepEqual(
    [twice.message, others],
    ["redefinition of 'x'\nNote (line 1): previous definition is here", []],
  );
});

test("a missing header is explained", () => {
  const [library] = marksOf("\n#include <vector>\nstd::vector<int> v;");
  assert.deepEqual([library.line, library.marked], [2, "<vector>"]);
  assert.match(library.message, /C\+\+ compiles without its library/);
  assert.match(marksOf("#include <conio.h>")[0].message, /conio\.h is not here.*stdio\.h/);
});

test("text from slides compiles the same, or its fault is named", () => {
  const plain = "#include <stdio.h>\nint f(int a) {\n  return a + 1;\n}\n";
  const pasted = compile(`\uFEFF${plain.replaceAll("\n", "\r\n").replaceAll(" ", "\u00A0")}`);
  const withoutColumns = (ir: string) => ir.replace(/column: \d+/g, "");
  assert.deepEqual([withoutColumns(pasted.ir!), pasted.diagnostics], [withoutColumns(irOf(plain)), []]);
  for (const [text, cause] of [
    ["char *s = “hello”;", /curly quote/],
    ["char c = ‘a’;", /curly quote/],
    ["int x = 2 – 1;", /typographic dash/],
    ["int x = 2 − 1;", /typographic dash/],
    ["int x = 2 ≤ 1;", /Type <= in its place/],
  ] as const)
    assert.match(marksOf(text)[0].message, cause, text);
});

test("a crash and a file that includes itself are errors, and the next compile works", () => {
  assert.match(marksOf(`int x = ${"!".repeat(200_000)}1;`).at(-1)!.message, /crashed/);
  assert.match(marksOf('#include "main.c"\n#include "main.c"\n')[0].message, /nested too deeply/);
  assert.match(irOf("int x;"), /@x = /);
});
