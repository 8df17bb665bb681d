import { Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useSignalEffect } from "@preact/signals";
import { RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { basics, goTo, markProblems } from "../editor/basics.ts";
import { llvm } from "../editor/highlighting.ts";
import { Problems } from "../editor/Problems.tsx";
import { attemptText, editAttempt } from "../state/attempts.ts";
import { doc } from "../state/document.ts";
import { judging } from "./attempt.ts";
import { VersionsMenu } from "./VersionsMenu.tsx";

function replaceText(editor: EditorView, text: string, { canBeUndone }: { canBeUndone: boolean }): void {
  editor.dispatch({
    changes: { from: 0, to: editor.state.doc.length, insert: text },
    annotations: Transaction.addToHistory.of(canBeUndone),
  });
}

export function AttemptEditor(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const problems = judging.reply.value?.answer?.problems;

  useLayoutEffect(() => {
    const report = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) editAttempt(state.doc.toString());
    });
    const editor = new EditorView({
      doc: attemptText.peek(),
      extensions: [basics("Your version", llvm), report],
    });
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

  const startOver = (): void => {
    if (view.current) replaceText(view.current, doc.source.value, { canBeUndone: true });
    view.current?.focus();
  };
  return (
    <section class="editor attempt-editor" aria-label="Editor of your version">
      <div class="panel-bar">
        <h2 class="eyebrow">Your version</h2>
        <span class="spacer" />
        <VersionsMenu />
        <button
          class="button"
          title="Copy the input afresh. Undo brings your version back."
          disabled={attemptText.value === doc.source.value}
          onClick={startOver}
        >
          <RotateCcw /> Start over
        </button>
      </div>
      <div class="editor-host" ref={host} />
      <Problems
        problems={problems ?? []}
        warnings={[]}
        onPick={(it) => view.current && goTo(view.current, it)}
      />
    </section>
  );
}
