// What every editor on the page has.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { LineRange, Problem } from "../engine/types.ts";

/** The engine's problems are all errors, and clang also has warnings. */
export type Finding = Problem & { severity?: "error" | "warning" };

export function basics(label: string, language: Extension): Extension {
  return [
    language,
    lineNumbers(),
    history(),
    drawSelection(),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, { key: "Escape", run: leave }]),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

/** Gives the keys back to the page. */
function leave(editor: EditorView): boolean {
  editor.contentDOM.blur();
  return true;
}

export function markProblems(editor: EditorView, found: Finding[]): void {
  const inText = (offset: number): number => Math.min(offset, editor.state.doc.length);
  const diagnostics = found.flatMap<Diagnostic>(({ message, place, severity = "error" }) =>
    place ? { message, severity, from: inText(place.from), to: inText(place.to) } : [],
  );
  editor.dispatch(setDiagnostics(editor.state, diagnostics));
}

export function goTo(editor: EditorView, { place }: Problem): void {
  if (!place) return;
  editor.dispatch({
    selection: { anchor: Math.min(place.from, editor.state.doc.length) },
    scrollIntoView: true,
  });
  editor.focus();
}

/** Scrolls only if the lines are out of sight. */
export function revealLines(editor: EditorView, { first, last }: LineRange): void {
  const { state, scrollDOM } = editor;
  // On a phone the editor lies below the fold, and the whole page would scroll to it.
  if (scrollDOM.getBoundingClientRect().top > innerHeight) return;
  const startOf = (line: number): number => state.doc.line(Math.min(line, state.doc.lines)).from;
  const from = startOf(first);
  const { top } = editor.lineBlockAt(from);
  const { bottom } = editor.lineBlockAt(startOf(last));
  if (top >= scrollDOM.scrollTop && bottom < scrollDOM.scrollTop + scrollDOM.clientHeight) return;
  editor.dispatch({
    effects: EditorView.scrollIntoView(from, { y: "start", yMargin: scrollDOM.clientHeight / 5 }),
  });
}
