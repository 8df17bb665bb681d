// The CodeMirror editor, tied to the workspace in both directions.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import { batch, effect } from "@preact/signals";
import type { LineRange, Problem } from "../engine/types.ts";
import { glancedFunction, selection } from "../state/attention.ts";
import { blocksOf, holdsLine, isInFocus, scenesOf, selectedBlocks } from "../state/blocks.ts";
import { replaceSource } from "../state/history.ts";
import { type Picture, picture, problems, run, shownFunction } from "../state/results.ts";
import { source } from "../state/workspace.ts";
import { llvm } from "./highlighting.ts";
import { markedLines, markLines } from "./marked-lines.ts";

/** Marks a change that the workspace made, so that it is not reported back as the user's. */
const fromWorkspace = Annotation.define<true>();

const editor = new EditorView({
  extensions: [
    llvm,
    lineNumbers(),
    history(),
    drawSelection(),
    markedLines,
    placeholder("Paste LLVM IR here."),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, { key: "Escape", run: leaveEditor }]),
    EditorView.contentAttributes.of({ "aria-label": "LLVM IR" }),
    EditorView.updateListener.of(reportToWorkspace),
  ],
});

/** Gives the arrow keys back to the timeline. */
function leaveEditor(): boolean {
  editor.contentDOM.blur();
  return true;
}

function replacesEverything({ changes, startState }: ViewUpdate): boolean {
  let replaced = 0;
  changes.iterChangedRanges((from, to) => (replaced += to - from));
  return replaced === startState.doc.length;
}

function reportToWorkspace(update: ViewUpdate): void {
  if (update.transactions.some((transaction) => transaction.annotation(fromWorkspace))) return;
  const { doc, selection: cursor } = update.state;
  batch(() => {
    if (update.docChanged && replacesEverything(update)) {
      replaceSource(doc.toString());
    } else if (update.docChanged || update.selectionSet) {
      if (update.docChanged) source.value = doc.toString();
      selectLine(doc.lineAt(cursor.main.head).number);
    }
  });
}

function selectLine(line: number): void {
  selection.value = { from: "editor", line };
  const around = run.value?.outline.functions.find((entry) => holdsLine(entry.source, line));
  if (around && around.name !== shownFunction.value) glancedFunction.value = around.name;
}

function showSource(text: string): void {
  if (text === editor.state.doc.toString()) return;
  editor.dispatch({
    changes: { from: 0, to: editor.state.doc.length, insert: text },
    selection: { anchor: 0 },
    scrollIntoView: true,
    annotations: fromWorkspace.of(true),
  });
}

function showProblems(found: Problem[]): void {
  const inText = (offset: number): number => Math.min(offset, editor.state.doc.length);
  const diagnostics = found.flatMap<Diagnostic>(({ message, place }) =>
    place ? { message, severity: "error", from: inText(place.from), to: inText(place.to) } : [],
  );
  editor.dispatch(setDiagnostics(editor.state, diagnostics));
}

/** Scrolls only if the lines are out of sight. */
function revealLines({ first, last }: LineRange): void {
  const { state, scrollDOM } = editor;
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
  if (range && picture.peek()?.run.program.source !== source.peek()) return;
  editor.dispatch({ effects: markLines.of(range) });
  if (range && selection.peek()?.from === "graph") revealLines(range);
}

/** Keeps the editor on what the step is about, unless the user is at work in it. */
function followStep(shown: Picture | null): void {
  if (!shown || editor.hasFocus) return;
  const subject = scenesOf(shown.drawing)
    .flatMap(blocksOf)
    .find((block) => block.source && isInFocus(block));
  const range =
    subject?.source ?? shown.run.outline.functions.find(({ name }) => name === shownFunction.value)?.source;
  if (range) revealLines(subject ? range : { ...range, last: range.first });
}

export function goToProblem({ place }: Problem): void {
  if (!place) return;
  editor.dispatch({
    selection: { anchor: Math.min(place.from, editor.state.doc.length) },
    scrollIntoView: true,
  });
  editor.focus();
}

/** Returns the way to undo it. */
export function mountEditor(parent: HTMLElement): () => void {
  parent.append(editor.dom);
  const subscriptions = [
    source.subscribe(showSource),
    problems.subscribe(showProblems),
    picture.subscribe(followStep),
    effect(showSelectedBlock),
  ];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
  };
}
