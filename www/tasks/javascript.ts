// Colours, indentation and completion for a script.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { indentLess, indentMore } from "@codemirror/commands";
import {
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
import { javascript as mode } from "@codemirror/legacy-modes/mode/javascript";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { codeStyle } from "../editor/c-highlighting.ts";
import { type Fields, SET, TYPES } from "./script-api.ts";

const FIELDS: Partial<Record<string, Fields>> = { ...TYPES, Set: SET };

/** Finds the type of an expression such as `block.instructions[0]`, from the text before it. */
function typeOf(expression: string, before: string): string | undefined {
  const [, owner, field, isIndexed] = /^(?:(.*)\.)?(\w+)(?:\(\))?(\[[^\]]*\])?$/.exec(expression) ?? [];
  if (field === undefined) return undefined;
  let type: string | undefined;
  if (owner === undefined) type = typeOfName(field, before);
  else if (field === "toReversed") type = typeOf(owner, before);
  else type = FIELDS[typeOf(owner, before) ?? ""]?.[field]?.[0];
  return isIndexed ? type?.replace("[]", "") : type;
}

/** A name has its type from a loop or a callback over an array, or from its place among a part's parameters. */
function typeOfName(name: string, before: string): string | undefined {
  if (name === "fn") return "Function";
  const overArray = new RegExp(
    `\\b${name} of ([\\w.]+(?:\\(\\))?)|\\b(\\w[\\w.]{0,80})\\.\\w+\\(\\(?${name}\\b\\)? *=>`,
    "g",
  );
  const loop = [...before.matchAll(overArray)].at(-1);
  if (loop) return typeOf(loop[1] ?? loop[2] ?? "", before.slice(0, loop.index))?.replace("[]", "");
  const [, part, list = ""] =
    [...before.matchAll(/\b(meet|transfer|edge|widen)[ =]*\(([^)]*)\)/g)].at(-1) ?? [];
  const place = list.split(",").findIndex((parameter) => parameter.trim() === name);
  if (place < 0) return undefined;
  if (place < (part === "transfer" ? 1 : part === "edge" ? 2 : 0)) return "Block";
  return /\bstart *= *new Set/.test(before) ? "Set" : undefined;
}

function complete(context: CompletionContext): CompletionResult | null {
  const { state, pos } = context;
  const typed = context.matchBefore(/\w+(?:\.\w+(?:\(\))?|\[[^\]]*\])*\.\w*/);
  if (!typed || /comment|string/.test(syntaxTree(state).resolveInner(pos, -1).name)) return null;
  const dot = typed.text.lastIndexOf(".");
  const fields = FIELDS[typeOf(typed.text.slice(0, dot), state.sliceDoc(0, typed.from)) ?? ""];
  const options = Object.entries(fields ?? {}).map(([label, [detail, info]]) => ({
    label,
    detail,
    info: info.replaceAll("`", ""),
  }));
  return { from: typed.from + dot + 1, options, validFor: /^\w*$/ };
}

export const javascript: Extension = [
  StreamLanguage.define(mode),
  syntaxHighlighting(codeStyle),
  indentUnit.of("  "),
  indentOnInput(),
  EditorView.lineWrapping,
  autocompletion({ override: [complete], icons: false }),
  // Escape leaves the editor, so Tab traps nobody.
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    { key: "Tab", run: indentMore, shift: indentLess },
  ]),
];
