// What every editor of IR on the page has.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Problem } from "../engine/types.ts";
import { llvm } from "./highlighting.ts";

export function basics(label: string): Extension {
  return [
    llvm,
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

export function markProblems(editor: EditorView, found: Problem[]): void {
  const inText = (offset: number): number => Math.min(offset, editor.state.doc.length);
  const diagnostics = found.flatMap<Diagnostic>(({ message, place }) =>
    place ? { message, severity: "error", from: inText(place.from), to: inText(place.to) } : [],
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
