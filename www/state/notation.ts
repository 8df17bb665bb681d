import { computed } from "@preact/signals";
import type { Notation } from "../engine/types.ts";
import { doc } from "./document.ts";
import { person } from "./person.ts";
import { openTask } from "./task.ts";

/** Unless the user has chosen, whoever has C or sits in a lecture reads the textbook's notation. */
export const notation = computed<Notation>(() => {
  // Rules and edits by hand are written with LLVM's instructions.
  const writesLlvm = openTask.value !== null && openTask.value.kind !== "analysis";
  const isTextbook = !writesLlvm && (doc.c.value !== null || person.isPresenting.value);
  return doc.notation.value ?? (isTextbook ? "textbook" : "llvm");
});
