// Runs the engine at build time, so that the page has something to show before the engine has arrived.

import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Plugin } from "vite";
import type { Lesson, Outcome, TaskReading } from "#engine";
import { fingerprintOf } from "../www/state/fingerprint.ts";
import { stopsOf } from "../www/state/stops.ts";
import { type Engine, loadEngine } from "./engine.ts";

const MODULE = "virtual:prebuilt";
const TASKS_MODULE = "virtual:tasks";
const TASKS = "tasks";
const EXAMPLES = "www/examples";
const RELEASED_EXAMPLES = "www/lessons/released";

function readExample(engine: Engine, file: string): Lesson {
  try {
    const lesson = engine.readLesson(readFileSync(file, "utf8"));
    if (!lesson) throw new Error("it has no lesson's header");
    return lesson;
  } catch (cause) {
    throw new Error(`cannot read ${file}: ${String(cause)}`, { cause });
  }
}

/** Unlike an example's, a task's source keeps its header. */
function readTask(engine: Engine, file: string): object {
  const { title, topic, stages } = readExample(engine, file);
  const { source, c } = engine.splitLesson(readFileSync(file, "utf8"));
  const { task, problems } = JSON.parse(engine.readTask(source).json) as TaskReading;
  if (!task) throw new Error(`cannot read ${file}: ${problems.map(({ message }) => message).join("\n")}`);
  return { title, topic, stages, source, c, kind: task.kind };
}

/** The run of an example, and the picture of each of its stops as JSON, by the step and the summary. */
function runOf(
  engine: Engine,
  { source, stages }: Lesson,
): { outcome: Outcome; drawings: Record<string, string> } {
  const playground = new engine.Playground();
  const outcome = JSON.parse(playground.run(source, stages, "textbook", null).json) as Outcome;
  const steps = (outcome.outline?.stages ?? [])
    .flatMap((stage) => stage.steps)
    .sort((a, b) => a.number - b.number);
  const drawings: Record<string, string> = {};
  for (const { step, summary } of outcome.outline
    ? stopsOf({ outline: outcome.outline, steps }, null, undefined)
    : []) {
    const heat = summary === null && steps[step - 1]?.showsHeat === true;
    // The engine has a default for every other field.
    const request = { step, summary, heat } as Parameters<typeof playground.draw>[1];
    drawings[[step, summary].join()] = playground.draw("graph", request).json;
  }
  // The times are those of the machine that builds, and would make every build differ.
  return { outcome: { ...outcome, stageMilliseconds: [] }, drawings };
}

/** Provides the modules that `www/prebuilt.d.ts` and `www/tasks/virtual.d.ts` declare. */
export const prebuilt: Plugin = {
  name: "prebuilt",
  resolveId: (id) => (id === MODULE || id === TASKS_MODULE ? `\0${id}` : undefined),
  async load(id) {
    if (id !== `\0${MODULE}` && id !== `\0${TASKS_MODULE}`) return undefined;
    const engine = await loadEngine();
    const filesIn = (folder: string): string[] => {
      const names = readdirSync(folder).filter((name) => name.endsWith(".ll"));
      const files = names.sort().map((name) => resolve(folder, name));
      for (const file of files) this.addWatchFile(file);
      return files;
    };
    if (id === `\0${TASKS_MODULE}`)
      return `export const tasks = ${JSON.stringify(filesIn(TASKS).map((file) => readTask(engine, file)))};`;
    const lessonsIn = (folder: string): Lesson[] => filesIn(folder).map((file) => readExample(engine, file));
    const examples = lessonsIn(EXAMPLES);
    const releasedExamples = lessonsIn(RELEASED_EXAMPLES).map((it) => ({
      ...it,
      source: fingerprintOf(it.source),
    }));
    const [first] = examples;
    if (!first) throw new Error(`${EXAMPLES} holds no example`);
    const values = { catalog: engine.catalog(), examples, releasedExamples, firstRun: runOf(engine, first) };
    return Object.entries(values)
      .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
      .join("\n");
  },
};
