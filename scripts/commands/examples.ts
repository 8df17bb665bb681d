// npm run examples: compiles the C of each example, and writes the IR below it.

import { writeFileSync } from "node:fs";
import { loadEngine } from "../engine.ts";
import { compileExample, printExample, readExamples } from "../examples.ts";
import { say } from "../shell.ts";
import { buildEngine } from "../site.ts";

// The engine makes the profiles.
buildEngine("release");
const engine = await loadEngine();
for (const example of readExamples()) {
  const ir = compileExample(engine, example);
  if (ir === example.ir) continue;
  writeFileSync(example.file, printExample({ ...example, ir }));
  say(`Wrote ${example.file}`);
}
