// Extreme shapes overflow no stack in the engine of the page, whose stack is the smallest.

import assert from "node:assert/strict";
import { test } from "node:test";
import { catalog, parsePipeline, Playground } from "#engine";
import "../../lib/node.js";
import { cases, chain, nest } from "../../scripts/shapes.ts";

const SHAPES = {
  "a chain of 100,000 blocks": chain(100_000),
  "10,000 cases": cases(10_000),
  "200 nested loops": nest(200),
};

for (const [shape, source] of Object.entries(SHAPES)) {
  test(`every pass runs on ${shape}, and the result is drawn`, () => {
    const engine = new Playground();
    for (const passes of catalog().passes.map(({ name }) => name.replace(/unswitch$/, "$&<nontrivial>"))) {
      const { outline, diagnostics } = JSON.parse(engine.run(source, parsePipeline(passes)).json);
      assert.ok(outline, `${passes}: ${diagnostics[0]?.message}`);
    }
    const { graphs } = JSON.parse(engine.draw("graph", { step: 0, function: "f" }).json).scene;
    assert.ok(graphs[0].blocks.length > 400);
    engine.free();
  });
}

test("a text of 16 MB is read", () => {
  const source = chain(200_000);
  assert.ok(source.length > 16e6 && JSON.parse(new Playground().run(source, []).json).outline);
});
