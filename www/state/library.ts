// What there is to choose from: passes, presets and examples.

import { computed } from "@preact/signals";
import { examples, releasedExamples } from "virtual:prebuilt";
import type { Lesson, Stage } from "../engine/types.ts";
import { doc } from "./document.ts";
import { fingerprintOf } from "./fingerprint.ts";

export { catalog, examples } from "virtual:prebuilt";

/** A topic is a week of the course. The weeks and their lessons come in the order of the files. */
export const course = [...new Set(examples.map(({ topic }) => topic))].map((topic) => ({
  topic,
  lessons: examples.filter((lesson) => lesson.topic === topic),
}));

export function haveSamePasses(a: Stage[], b: Stage[]): boolean {
  return a.length === b.length && a.every((stage, index) => stage.pass === b[index]?.pass);
}

/** The example on screen, however it got there, for as long as its words are true of it. */
export const currentExample = computed(() => {
  const find = (lessons: Lesson[], source: string): Lesson | undefined =>
    lessons.find((lesson) => lesson.source === source && haveSamePasses(lesson.stages, doc.stages.value));
  // A link to an example holds its IR but not its words, so a link to one that has left the gallery finds them too.
  return find(examples, doc.source.value) ?? find(releasedExamples, fingerprintOf(doc.source.value));
});
