// The CodeMirror editor of the C, tied to the document and to the picture.

import { indentLess, indentMore } from "@codemirror/commands";
import { indentOnInput, indentUnit } from "@codemirror/language";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { effect } from "@preact/signals";
import { afterPaint } from "../after-paint.ts";
import { pointedCLines, stepCLines } from "../state/c-lines.ts";
import { diagnostics, requestCompile } from "../state/compiling.ts";
import { doc } from "../state/document.ts";
import { replaceText } from "../state/history.ts";
import { run, shownFunction } from "../state/results.ts";
import { editText } from "../state/texts.ts";
import { visit } from "../state/visit.ts";
import { basics, markProblems, revealLines } from "./basics.ts";
import { cLanguage } from "./c-highlighting.ts";
import { DocumentEditor } from "./document-editor.ts";
import { lineMarker } from "./marked-lines.ts";

const stepMarker = lineMarker("step-line");
const pointedMarker = lineMarker("selected-line");

const pointing = EditorView.domEventHandlers({
  pointermove({ clientY }, view) {
    const height = clientY - view.documentTop;
    const { from, bottom } = view.lineBlockAtHeight(height);
    visit.hoveredCLine.value = height <= bottom ? view.state.doc.lineAt(from).number : null;
  },
  pointerleave() {
    visit.hoveredCLine.value = null;
  },
});

export const cEditor = new DocumentEditor(
  [
    basics("C source", cLanguage),
    indentUnit.of("  "),
    indentOnInput(),
    // Escape leaves the editor, so Tab traps nobody.
    keymap.of([{ key: "Tab", run: indentMore, shift: indentLess }]),
    EditorView.lineWrapping,
    stepMarker.field,
    pointedMarker.field,
    pointing,
    placeholder("Type or paste C here."),
  ],
  {
    // A teacher who pastes another program keeps the task's header.
    replace: (text) => (doc.editsTask.value ? edit(text) : replaceText(text, "c")),
    edit,
    select: selectLine,
  },
);

function edit(text: string): void {
  editText({ c: text });
  requestCompile();
}

function selectLine(line: number): void {
  visit.selection.value = { from: "c", line };
  const functions = (run.value?.outline.functions ?? []).filter(({ source }) => source !== null);
  const above = functions.filter(({ cLine }) => cLine !== null && cLine <= line);
  const around = above.sort((a, b) => (a.cLine ?? 0) - (b.cLine ?? 0)).at(-1);
  if (around && around.name !== shownFunction.value) doc.shownFunction.value = around.name;
}

/** Scrolls to the lines too, unless the user is at work in the editor. */
function showLines(marker: typeof stepMarker, lines: number[]): void {
  const { view } = cEditor;
  view.dispatch({ effects: marker.mark(lines) });
  const [first] = lines;
  if (first !== undefined && !view.hasFocus) revealLines(view, { first, last: first });
}

/** Returns the way to undo it. */
export function mountCEditor(parent: HTMLElement): () => void {
  const { view } = cEditor;
  parent.append(view.dom);
  const subscriptions = [
    effect(() => cEditor.show(doc.c.value ?? "", visit.id.value)),
    diagnostics.subscribe((found) => queueMicrotask(() => markProblems(view, found))),
    // Marking lines lays the editor out anew, which must not hold up the step's picture.
    stepCLines.subscribe(() => afterPaint(() => showLines(stepMarker, stepCLines.value))),
    pointedCLines.subscribe(() => afterPaint(() => showLines(pointedMarker, pointedCLines.value))),
  ];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    view.dom.remove();
  };
}
