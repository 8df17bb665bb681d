// Keeps the IR up to date with the C. Clang is a large download, so only the user's own edit asks for it.

import { batch, computed, effect, untracked } from "@preact/signals";
import { compile } from "../clang/compiler.ts";
import { messageOf } from "../engine/connection.ts";
import { engine } from "../engine/engine.ts";
import { doc } from "./document.ts";
import { replaceEditedSource } from "./history.ts";
import { assign } from "./store.ts";
import { isCAhead, isSourceEdited } from "./texts.ts";
import { visit } from "./visit.ts";

/** What clang has said about the C. While a compile is under way, it is what clang said before the edit. */
export const diagnostics = computed(() => {
  const last = visit.compilation.value;
  return last && (last.c === doc.c.value || isCAhead.value) ? last.diagnostics : [];
});

export const hasCErrors = computed(() => diagnostics.value.some(({ severity }) => severity === "error"));

export const isCompiling = computed(() => visit.compileRequest.value !== null);

export function requestCompile(): void {
  assign(visit, { compileRequest: {}, compileFailure: null });
}

async function compileDocument(c: string, signal: AbortSignal): Promise<void> {
  const { ir, diagnostics, language } = await compile(c, signal);
  const compilation = { c, diagnostics, language };
  const old = doc.source.value;
  // The teacher's notes are not clang's to overwrite.
  const header = ir !== null && /^\s*;/.test(old) ? await engine.call("lessonHeader", old) : "";
  signal.throwIfAborted();
  batch(() => {
    if (ir !== null && isSourceEdited.value) replaceEditedSource(header + ir);
    else if (ir !== null) assign(doc, { source: header + ir, lastMatch: null });
    assign(visit, { compilation, compileRequest: null });
  });
}

export function followC(): void {
  effect(() => {
    const c = doc.c.value;
    if (c === null || visit.compileRequest.value === null) return undefined;
    const newerEdit = new AbortController();
    untracked(() => compileDocument(c, newerEdit.signal)).catch((error: unknown) => {
      if (!newerEdit.signal.aborted)
        assign(visit, { compileRequest: null, compileFailure: messageOf(error) });
    });
    return () => newerEdit.abort();
  });
}
