// The document's two texts, the C and the IR, and whether the one still compiles to the other.

import { computed } from "@preact/signals";
import type { Fingerprints, Link } from "../engine/types.ts";
import { doc } from "./document.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { assign, isSameData } from "./store.ts";
import { mentionsGoal } from "./task.ts";

export type Texts = Pick<Link, "c" | "source" | "lastMatch">;

/** A lesson's header is no part of the program, so an edit of the opening comment parts nothing. */
function fingerprintsOf(c: string, source: string): Fingerprints {
  return { c: fingerprintOf(c), source: fingerprintOf(source.slice(Math.max(0, source.search(/^[^;\n]/m)))) };
}

const fingerprints = computed(() => fingerprintsOf(doc.c.value ?? "", doc.source.value));

function hasChanged(text: keyof Fingerprints): boolean {
  const match = doc.lastMatch.value;
  return match !== null && match[text] !== fingerprints.value[text];
}

/** The C has been edited since it was last compiled. */
export const isCAhead = computed(() => hasChanged("c"));

/** The IR has been edited since the C was compiled to it. */
export const isSourceEdited = computed(() => hasChanged("source"));

/** Gives the texts of a document whose C has never been compiled. */
export function uncompiled(c: string): Texts {
  return { c, source: "", lastMatch: fingerprintsOf("", "") };
}

/** Every edit goes through here. One that is undone makes the two texts match again. */
export function editText(change: { c: string } | { source: string }): void {
  const { c, source } = { c: doc.c.value, source: doc.source.value, ...change };
  const match = c === null ? null : (doc.lastMatch.value ?? fingerprints.value);
  const isMatching = c === null || isSameData(match, fingerprintsOf(c, source));
  // Whoever types a goal is the task's teacher, and must not lose the editor to the student's view.
  assign(doc, { c, source, lastMatch: isMatching ? null : match, editsTask: mentionsGoal(source) });
}
