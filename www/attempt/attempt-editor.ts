// The CodeMirror editor of the user's own attempt, in Try it and in a task.

import { type Extension, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { basics, goTo, markProblems } from "../editor/basics.ts";
import type { Problem } from "../engine/types.ts";
import { attemptText, editAttempt, startingText } from "../state/attempts.ts";

export interface AttemptEditorHandle {
  /** Put it on the element that is to hold the editor. */
  host: { current: HTMLDivElement | null };
  startOver: () => void;
  goToProblem: (problem: Problem) => void;
}

function replaceText(editor: EditorView, text: string, { canBeUndone }: { canBeUndone: boolean }): void {
  editor.dispatch({
    changes: { from: 0, to: editor.state.doc.length, insert: text },
    annotations: Transaction.addToHistory.of(canBeUndone),
  });
}

export function useAttemptEditor(
  label: string,
  language: Extension,
  problems: Problem[] | undefined,
): AttemptEditorHandle {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);

  useLayoutEffect(() => {
    const report = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) editAttempt(state.doc.toString());
    });
    const editor = new EditorView({ doc: attemptText.peek(), extensions: [basics(label, language), report] });
    host.current?.append(editor.dom);
    view.current = editor;
    return () => editor.destroy();
  }, []);

  // The text may come from another tab, or be another version. Undo must not write this one over it.
  useSignalEffect(() => {
    const text = attemptText.value;
    if (view.current && text !== view.current.state.doc.toString())
      replaceText(view.current, text, { canBeUndone: false });
  });

  useLayoutEffect(() => {
    if (view.current) markProblems(view.current, problems ?? []);
  }, [problems]);

  return {
    host,
    startOver() {
      if (view.current) replaceText(view.current, startingText.value, { canBeUndone: true });
      view.current?.focus();
    },
    goToProblem(problem) {
      if (view.current) goTo(view.current, problem);
    },
  };
}
