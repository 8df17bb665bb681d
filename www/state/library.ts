// What there is to choose from: passes, presets and examples.

import { computed, signal } from "@preact/signals";
import { engine } from "../engine/engine.ts";
import type { Catalog, Lesson, Stage } from "../engine/types.ts";
import { doc } from "./document.ts";

const FILES = import.meta.glob<string>("../examples/*.ll", { query: "?raw", import: "default", eager: true });

export const catalog = signal<Catalog>({ passes: [], presets: [] });

/** In the order of their files' names. A first visit opens on the first. */
export const examples = signal<Lesson[]>([]);

/** In the order in which a course would take them. Any other topic comes after these. */
const TOPICS = [
  "SSA form",
  "Dead code and constants",
  "Redundancy",
  "Control flow",
  "Loops",
  "Loop unswitching",
  "Calls",
  "Partial inlining",
  "Cold code",
  "Outlining",
];

export const course = computed(() =>
  [...new Set([...TOPICS, ...examples.value.map(({ topic }) => topic)])]
    .map((topic) => ({ topic, lessons: examples.value.filter((lesson) => lesson.topic === topic) }))
    .filter(({ lessons }) => lessons.length > 0),
);

export async function loadLibrary(): Promise<void> {
  const files = Object.entries(FILES).sort(([a], [b]) => a.localeCompare(b));
  const lessons = Promise.all(files.map(([, text]) => engine.readLesson(text)));
  [catalog.value, examples.value] = await Promise.all([
    engine.catalog(),
    lessons.then((all) => all.flatMap((it) => it ?? [])),
  ]);
}

export function haveSamePasses(a: Stage[], b: Stage[]): boolean {
  return a.length === b.length && a.every((stage, index) => stage.pass === b[index]?.pass);
}

/** The example on screen, however it got there, for as long as its words are true of it. */
export const currentExample = computed(() =>
  examples.value.find(
    (lesson) => lesson.source === doc.source.value && haveSamePasses(lesson.stages, doc.stages.value),
  ),
);
