// What the engine is to run: the document's passes, or a student's answer to its task.

import { computed } from "@preact/signals";
import type { Program } from "../engine/types.ts";
import { attemptText } from "./attempts.ts";
import { doc } from "./document.ts";
import { notation } from "./notation.ts";
import { openTask } from "./task.ts";

export const program = computed<Program>(() => {
  const task = openTask.value;
  const plain = { notation: notation.value, inside: null, answer: null };
  const source = doc.source.value;
  if (!task) return { ...plain, source, stages: doc.stages.value, inside: doc.inside.value };
  // Each visit needs a run of its own, and it brings a new array of stages.
  const stages = doc.stages.value.slice(0, 0);
  if (task.kind === "transformation") return { ...plain, source: task.program, stages };
  return { ...plain, source, stages, answer: { kind: task.kind, text: attemptText.value } };
});
