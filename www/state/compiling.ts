// Keeps the IR up to date with the C. Clang is a large download, so only the user's own edit asks for it.

import { batch, computed, effect, untracked } from "@preact/signals";
import { compile } from "../clang/compiler.ts";
import { type Level, LEVELS } from "../clang/types.ts";
import { messageOf } from "../../package/message.ts";
import { engine } from "../engine/engine.ts";
import { condense } from "./condensing.ts";
import { doc } from "./document.ts";
import { openLog, replaceEditedSource } from "./history.ts";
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

/** Asks what LLVM's own passes do to the C at this level. */
export function requestLog(level: Level): void {
  assign(visit, { compileRequest: { level }, compileFailure: null });
}

/** While LLVM's run is on screen, an edit of the C gets a new one. */
function levelOnScreen(): Level | undefined {
  return LEVELS.find((level) => level === doc.clangLevel.value && doc.stages.value.length === 0);
}

async function compileDocument(c: string, signal: AbortSignal): Promise<void> {
  const asked = visit.compileRequest.value?.level;
  const level = asked ?? levelOnScreen();
  const { ir: plain, log, diagnostics, language } = await compile(c, signal, level);
  const ir = log === undefined ? plain : await condense(log);
  if (plain !== null && ir === null) throw new Error("The program has no function for LLVM to work on.");
  const compilation = { c, diagnostics, language };
  const old = doc.source.value;
  // The teacher's notes are not clang's to overwrite.
  const header = ir !== null && !level && /^\s*;/.test(old) ? await engine.call("lessonHeader", old) : "";
  signal.throwIfAborted();
  batch(() => {
    if (ir !== null && asked) openLog({ source: ir, c, clangLevel: asked });
    else if (ir !== null && isSourceEdited.value) replaceEditedSource(header + ir);
    else if (ir !== null) assign(doc, { source: header + ir, lastMatch: null, inside: null });
    if (ir !== null) doc.clangLevel.value = level ?? null;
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
