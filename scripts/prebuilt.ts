// Runs the engine at build time, so that the page has something to show before the engine has arrived.

import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Plugin } from "vite";
import type { Lesson, Outcome } from "#engine";
import { type Engine, loadEngine } from "./engine.ts";

const MODULE = "virtual:prebuilt";
const EXAMPLES = "www/examples";

function readExample(engine: Engine, file: string): Lesson {
  try {
    const lesson = engine.readLesson(readFileSync(file, "utf8"));
    if (!lesson) throw new Error("it has no lesson's header");
    return lesson;
  } catch (cause) {
    throw new Error(`cannot read ${file}: ${String(cause)}`, { cause });
  }
}

/** The run of an example, and the graph of each of its steps as JSON. */
function runOf(engine: Engine, { source, stages }: Lesson): { outcome: Outcome; drawings: string[] } {
  const playground = new engine.Playground();
  const outcome = JSON.parse(playground.run(source, stages).json) as Outcome;
  const steps = (outcome.outline?.stages ?? []).flatMap((stage) => stage.steps);
  const drawings = Array.from({ length: steps.length + 1 }, (_, step) => {
    const heat = steps.some(({ number, showsHeat }) => number === step && showsHeat);
    // The engine has a default for every other field.
    const request = { step, heat } as Parameters<typeof playground.draw>[1];
    return playground.draw("graph", request).json;
  });
  // The times are those of the machine that builds, and would make every build differ.
  return { outcome: { ...outcome, stageMilliseconds: [] }, drawings };
}

/** Provides the module that `www/prebuilt.d.ts` declares. */
export const prebuilt: Plugin = {
  name: "prebuilt",
  resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
  async load(id) {
    if (id !== `\0${MODULE}`) return undefined;
    const engine = await loadEngine();
    const names = readdirSync(EXAMPLES).filter((name) => name.endsWith(".ll"));
    const files = names.sort().map((name) => resolve(EXAMPLES, name));
    for (const file of files) this.addWatchFile(file);
    const examples = files.map((file) => readExample(engine, file));
    const [first] = examples;
    if (!first) throw new Error(`${EXAMPLES} holds no example`);
    const values = { catalog: engine.catalog(), examples, firstRun: runOf(engine, first) };
    return Object.entries(values)
      .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
      .join("\n");
  },
};
