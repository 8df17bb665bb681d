// Each example's IR is what its C compiles to, and each does what its text says.
//
// The header states that as claims about a run: `+text` must occur in its transcript, and `-text` must not.
// `expect` holds for the example. `try-expect` holds only once the exercise is done, which is to replace text
// in the C as each `try-edit: old => new` says, and to run `try-pipeline`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { compile } from "../../scripts/clang/node.ts";
import { loadEngine } from "../../scripts/engine.ts";
import { compileExample, type Example, fieldsOf, readExamples } from "../../scripts/examples.ts";
import type { Outcome } from "../../www/engine/types.ts";

const engine = await loadEngine();

/** A slide has room for no more. */
const MOST_COLUMNS = 44;

/** The transcript is the steps' kinds, the reasons, what the steps of an analysis say, and the result on one line, without debug information. */
function record(ir: string, pipeline: string) {
  const playground = new engine.Playground();
  const { outline, diagnostics } = JSON.parse(
    playground.run(ir, engine.parsePipeline(pipeline)).json,
  ) as Outcome;
  assert.ok(outline, JSON.stringify(diagnostics));
  const kinds = outline.stages.flatMap(({ steps }) => steps.map(({ anchor }) => anchor.kind));
  const reasons = outline.stages.flatMap(({ decisions }) => decisions.map(({ reason }) => reason));
  const analyses = outline.stages.filter(({ steps }) => steps.every(({ changesIr }) => !changesIr));
  const findings = analyses.flatMap(({ steps }) => steps.flatMap(({ title, text }) => [title, text]));
  const result = playground.moduleText(kinds.length).replace(/#dbg_.*|, !dbg !\d+|;.*|.*!DI.*/g, "");
  return {
    playground,
    kinds,
    transcript: [...kinds, ...reasons, ...findings, result].join(" ").replace(/\s+/g, " "),
  };
}

function brokenClaims(claims: string, transcript: string): string[] {
  return claims.split(" | ").filter((claim) => transcript.includes(claim.slice(1)) !== claim.startsWith("+"));
}

function afterEdits(example: Example): Example {
  let { c } = example;
  for (const edit of fieldsOf(example, "try-edit")) {
    const [old, replacement] = edit.split(" =>");
    assert.ok(c.includes(old), `the C has no \`${old}\``);
    c = c.replace(old, replacement.trim());
  }
  return { ...example, c };
}

for (const example of readExamples()) {
  test(example.file, () => {
    const field = (key: string) => fieldsOf(example, key)[0];
    assert.ok(example.ir === compileExample(engine, example), "its IR is stale: run `npm run examples`");
    assert.deepEqual(compile(example.c).diagnostics, []);
    for (const line of example.c.split("\n")) assert.ok(line.length <= MOST_COLUMNS, line);

    const { watch, exercise, notes } = engine.readLesson(readFileSync(example.file, "utf8"))!;
    for (const text of [watch, exercise, ...notes.map(([, note]) => note)]) {
      assert.ok(text);
      assert.doesNotMatch(text, /[%@]\w/, "its texts must use the names of the C");
    }

    const { playground, kinds, transcript } = record(example.ir, field("pipeline"));
    assert.deepEqual(brokenClaims(field("expect"), transcript), [], transcript);
    assert.notDeepEqual(brokenClaims(field("try-expect"), transcript), [], "the exercise changes nothing");
    for (const [kind] of notes) assert.ok(kinds.includes(kind), `no step is of the kind ${kind}`);

    const input = record(example.ir, "").playground;
    const agreements = input.compareWith(playground).map(({ agreement }) => agreement);
    assert.deepEqual(new Set(agreements), new Set(["same"]));

    const tried = record(
      compileExample(engine, afterEdits(example)),
      field("try-pipeline") ?? field("pipeline"),
    );
    assert.deepEqual(brokenClaims(field("try-expect"), tried.transcript), [], tried.transcript);
  });
}
