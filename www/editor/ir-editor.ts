// The CodeMirror editor of the IR, tied to the document and to the picture.

import { placeholder } from "@codemirror/view";
import { effect } from "@preact/signals";
import { afterPaint } from "../after-paint.ts";
import { blocksOf, holdsLine, isInFocus, scenesOf, selectedBlocks } from "../state/blocks.ts";
import { doc } from "../state/document.ts";
import { changeSource, replaceText } from "../state/history.ts";
import { picture, run, shownFunction } from "../state/results.ts";
import { mentionsGoal } from "../state/task.ts";
import { editText } from "../state/texts.ts";
import { visit } from "../state/visit.ts";
import { basics, markProblems, revealLines } from "./basics.ts";
import { DocumentEditor } from "./document-editor.ts";
import { llvm } from "./highlighting.ts";
import { lineMarker } from "./marked-lines.ts";
import { sourceProblems } from "./source-problems.ts";

const selectionMarker = lineMarker("selected-line");

export const irEditor = new DocumentEditor(
  [basics("LLVM IR", llvm), selectionMarker.field, placeholder("Paste LLVM IR or C here.")],
  {
    replace(text) {
      // A teacher who pastes the task back keeps its C, unless the text brings its own.
      if (doc.editsTask.value && mentionsGoal(text) && !/^;\|/m.test(text)) changeSource(text);
      else replaceText(text, "ir");
    },
    edit: (text) => editText({ source: text }),
    select: selectLine,
  },
);

function selectLine(line: number): void {
  visit.selection.value = { from: "editor", line };
  const around = run.value?.outline.functions.find((entry) => holdsLine(entry.source, line));
  if (around && around.name !== shownFunction.value) doc.shownFunction.value = around.name;
}

function showSelectedBlock(): void {
  const range = selectedBlocks.value[0]?.source ?? null;
  // The picture's line numbers are those of the text that it was made from.
  if (range && picture.peek()?.run.program.source !== doc.source.peek()) return;
  const lines = range
    ? Array.from({ length: range.last - range.first + 1 }, (_, at) => range.first + at)
    : [];
  const { view } = irEditor;
  if (lines.length > 0 || view.state.field(selectionMarker.field).size > 0)
    view.dispatch({ effects: selectionMarker.mark(lines) });
  if (range && visit.selection.peek()?.from === "graph") revealLines(view, range);
}

/** Keeps the editor on what the step is about, unless the user is at work in it. */
function followStep(): void {
  const shown = picture.value;
  if (!shown || irEditor.view.hasFocus) return;
  const subject = scenesOf(shown.drawing)
    .flatMap(blocksOf)
    .find((block) => block.source && isInFocus(block));
  const range =
    subject?.source ?? shown.run.outline.functions.find(({ name }) => name === shownFunction.value)?.source;
  if (range) revealLines(irEditor.view, subject ? range : { ...range, last: range.first });
}

/** Returns the way to undo it. */
export function mountIrEditor(parent: HTMLElement): () => void {
  const { view } = irEditor;
  parent.append(view.dom);
  const subscriptions = [
    effect(() => irEditor.show(doc.source.value, visit.id.value)),
    sourceProblems.subscribe((found) => markProblems(view, found)),
    // Scrolling the editor lays it out anew, which must not hold up the step's picture.
    picture.subscribe(() => afterPaint(followStep)),
    effect(showSelectedBlock),
  ];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    view.dom.remove();
  };
}
