// The files of www/examples and of tasks: a header, the C, and the IR that the page's clang makes of that C.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "./clang/node.ts";
import type { Engine } from "./engine.ts";

export interface Example {
  file: string;
  header: string;
  c: string;
  /** It is empty in an example that has yet to be compiled. */
  ir: string;
}

/** Blank lines part the three, and each line of the C starts with `;|`. */
const PARTS = /^((?:;.*\n)+)\n((?:;\|.*\n)+)\n?([^]*)$/;

function readExample(file: string): Example {
  const [, header, quoted, ir = ""] = PARTS.exec(readFileSync(file, "utf8")) ?? [];
  if (!header || !quoted) throw new Error(`${file} must start with a header, a blank line and its C`);
  return { file, header, c: quoted.replace(/^;\| ?/gm, ""), ir };
}

export function readExamples(folder = "www/examples"): Example[] {
  const names = readdirSync(folder).filter((name) => name.endsWith(".ll"));
  return names.sort().map((name) => readExample(join(folder, name)));
}

export function printExample({ header, c, ir }: Example): string {
  const quoted = c.replace(/.*\n/g, (line) => (line === "\n" ? ";|\n" : `;| ${line}`));
  return [header, quoted, ir].join("\n");
}

/** The value of each line of the header that has this key. */
export function fieldsOf({ header }: Example, key: string): string[] {
  const lines = header.replace(/\n; {2,}/g, " ").split("\n");
  const start = `; ${key}:`;
  return lines.filter((line) => line.startsWith(start)).map((line) => line.slice(start.length).trim());
}

/** A header with `profile: NAME` asks for the counts of a run of that function. */
export function compileExample(engine: Engine, example: Example): string {
  const { ir, diagnostics } = compile(example.c);
  if (ir === null)
    throw new Error(`${example.file}: ${diagnostics.map(({ message }) => message).join("\n")}`);
  const [entry] = fieldsOf(example, "profile");
  return entry ? engine.withProfile(ir, { step: 0, function: entry, typed: [], input: "", fuel: null }) : ir;
}
