import { EditorView } from "@codemirror/view";
import { RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { basics, goTo, markProblems } from "../editor/basics.ts";
import { Problems } from "../editor/Problems.tsx";
import { opening, source } from "../state/workspace.ts";
import { attemptText, editAttempt, judging } from "./attempt.ts";

export function AttemptEditor(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const problems = judging.reply.value?.answer?.problems;

  // Each document gets an editor of its own, so that Undo cannot bring another's text into it.
  useLayoutEffect(() => {
    const report = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) editAttempt(state.doc.toString());
    });
    const editor = new EditorView({ doc: attemptText.peek(), extensions: [basics("Your version"), report] });
    host.current?.append(editor.dom);
    view.current = editor;
    return () => editor.destroy();
  }, [opening.value]);

  useLayoutEffect(() => {
    if (view.current) markProblems(view.current, problems ?? []);
  }, [problems]);

  const startOver = (): void => {
    view.current?.dispatch({ changes: { from: 0, to: view.current.state.doc.length, insert: source.value } });
    view.current?.focus();
  };
  return (
    <section class="editor attempt-editor" aria-label="Editor of your version">
      <div class="panel-bar">
        <h2 class="eyebrow">Your version</h2>
        <span class="spacer" />
        <button
          class="button"
          title="Copy the input afresh. Undo brings your version back."
          disabled={attemptText.value === source.value}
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
