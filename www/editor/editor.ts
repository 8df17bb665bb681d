// The CodeMirror editor, tied to the document in both directions.

import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, placeholder, type ViewUpdate } from "@codemirror/view";
import { batch, effect } from "@preact/signals";
import type { LineRange, Problem } from "../engine/types.ts";
import { blocksOf, holdsLine, isInFocus, scenesOf, selectedBlocks } from "../state/blocks.ts";
import { doc } from "../state/document.ts";
import { replaceSource } from "../state/history.ts";
import { picture, problems, run, shownFunction } from "../state/results.ts";
import { visit } from "../state/visit.ts";
import { afterPaint } from "../after-paint.ts";
import { basics, goTo, markProblems } from "./basics.ts";
import { markedLines, markLines } from "./marked-lines.ts";

/** Marks a change that the page made, so that it is not reported back as the user's. */
const fromPage = Annotation.define<true>();

const extensions = [
  basics("LLVM IR"),
  markedLines,
  placeholder("Paste LLVM IR here."),
  EditorView.updateListener.of(reportToDocument),
];

const editor = new EditorView({ extensions });

/** The visit whose text the editor holds. */
let shownVisitId: number | undefined;

function replacesEverything({ changes, startState }: ViewUpdate): boolean {
  let replaced = 0;
  changes.iterChangedRanges((from, to) => (replaced += to - from));
  return replaced === startState.doc.length;
}

function reportToDocument(update: ViewUpdate): void {
  if (update.transactions.some((transaction) => transaction.annotation(fromPage))) return;
  const { doc: text, selection: cursor } = update.state;
  batch(() => {
    if (update.docChanged && replacesEverything(update)) {
      replaceSource(text.toString());
    } else if (update.docChanged || update.selectionSet) {
      if (update.docChanged) doc.source.value = text.toString();
      selectLine(text.lineAt(cursor.main.head).number);
    }
  });
}

function selectLine(line: number): void {
  visit.selection.value = { from: "editor", line };
  const around = run.value?.outline.functions.find((entry) => holdsLine(entry.source, line));
  if (around && around.name !== shownFunction.value) doc.shownFunction.value = around.name;
}

function showSource(text: string, visitId: number): void {
  const isAnotherDocument = visitId !== shownVisitId;
  shownVisitId = visitId;
  // What the user has pasted is here already, and Undo can take it back.
  if (text === editor.state.doc.toString()) return;
  if (isAnotherDocument) {
    // A new state has nothing to undo, so the last document's text cannot come back under this one's pipeline.
    editor.setState(EditorState.create({ doc: text, extensions }));
  } else {
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: text },
      selection: { anchor: 0 },
      annotations: fromPage.of(true),
    });
  }
  editor.scrollDOM.scrollTo(0, 0);
}

/** Scrolls only if the lines are out of sight. */
function revealLines({ first, last }: LineRange): void {
  const { state, scrollDOM } = editor;
  // On a phone the editor lies below the fold, and the whole page would scroll to it.
  if (scrollDOM.getBoundingClientRect().top > innerHeight) return;
  const startOf = (line: number): number => state.doc.line(Math.min(line, state.doc.lines)).from;
  const from = startOf(first);
  const [{ top }, { bottom }] = [editor.lineBlockAt(from), editor.lineBlockAt(startOf(last))];
  if (top >= scrollDOM.scrollTop && bottom < scrollDOM.scrollTop + scrollDOM.clientHeight) return;
  editor.dispatch({
    effects: EditorView.scrollIntoView(from, { y: "start", yMargin: scrollDOM.clientHeight / 5 }),
  });
}

function showSelectedBlock(): void {
  const range = selectedBlocks.value[0]?.source ?? null;
  // The picture's line numbers are those of the text that it was made from.
  if (range && picture.peek()?.run.program.source !== doc.source.peek()) return;
  editor.dispatch({ effects: markLines.of(range) });
  if (range && visit.selection.peek()?.from === "graph") revealLines(range);
}

/** Keeps the editor on what the step is about, unless the user is at work in it. */
function followStep(): void {
  const shown = picture.value;
  if (!shown || editor.hasFocus) return;
  const subject = scenesOf(shown.drawing)
    .flatMap(blocksOf)
    .find((block) => block.source && isInFocus(block));
  const range =
    subject?.source ?? shown.run.outline.functions.find(({ name }) => name === shownFunction.value)?.source;
  if (range) revealLines(subject ? range : { ...range, last: range.first });
}

export function goToProblem(problem: Problem): void {
  goTo(editor, problem);
}

/** Returns the way to undo it. */
export function mountEditor(parent: HTMLElement): () => void {
  parent.append(editor.dom);
  const subscriptions = [
    effect(() => showSource(doc.source.value, visit.id.value)),
    problems.subscribe((found) => markProblems(editor, found)),
    // Scrolling the editor lays it out anew, which must not hold up the step's picture.
    picture.subscribe(() => afterPaint(followStep)),
    effect(showSelectedBlock),
  ];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
  };
}
