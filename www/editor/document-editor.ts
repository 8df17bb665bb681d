// An editor that shows one of the document's texts, and reports what the user does to it.

import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { batch } from "@preact/signals";

/** Marks a change that the page made, so that it is not reported back as the user's. */
const fromPage = Annotation.define<true>();

interface Listener {
  /** The user has put a new text in the place of all the old one. */
  replace: (text: string) => void;
  edit: (text: string) => void;
  /** The cursor has come to this line. */
  select: (line: number) => void;
}

function replacesEverything({ changes, startState }: ViewUpdate): boolean {
  let replaced = 0;
  changes.iterChangedRanges((from, to) => (replaced += to - from));
  return replaced === startState.doc.length;
}

export class DocumentEditor {
  readonly view: EditorView;
  private readonly extensions: Extension;
  /** The visit whose text the editor holds. */
  private shownVisitId: number | undefined;

  constructor(
    extensions: Extension,
    private readonly listener: Listener,
  ) {
    this.extensions = [extensions, EditorView.updateListener.of((update) => this.report(update))];
    this.view = new EditorView({ extensions: this.extensions });
  }

  show(text: string, visitId: number): void {
    const { view, extensions } = this;
    const isAnotherDocument = visitId !== this.shownVisitId;
    this.shownVisitId = visitId;
    // What the user has pasted is here already, and Undo can take it back.
    if (text === view.state.doc.toString()) return;
    if (isAnotherDocument) {
      // A new state has nothing to undo, so the last document's text cannot come back under this one's pipeline.
      view.setState(EditorState.create({ doc: text, extensions }));
    } else {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        selection: { anchor: 0 },
        annotations: fromPage.of(true),
      });
    }
    view.scrollDOM.scrollTo(0, 0);
  }

  private report(update: ViewUpdate): void {
    if (update.transactions.some((transaction) => transaction.annotation(fromPage))) return;
    const { doc: text, selection } = update.state;
    batch(() => {
      if (update.docChanged && replacesEverything(update)) {
        this.listener.replace(text.toString());
      } else if (update.docChanged || update.selectionSet) {
        if (update.docChanged) this.listener.edit(text.toString());
        this.listener.select(text.lineAt(selection.main.head).number);
      }
    });
  }
}
