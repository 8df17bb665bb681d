// Tints whole lines of an editor.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

interface LineMarker {
  field: StateField<DecorationSet>;
  /** Makes the effect that marks these lines, which are in order, and no others. */
  mark: (lines: number[]) => StateEffect<number[]>;
}

export function lineMarker(className: string): LineMarker {
  const markLines = StateEffect.define<number[]>();
  const tint = Decoration.line({ class: className });
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(marks, { effects, changes, newDoc }) {
      const lines = effects.findLast((effect) => effect.is(markLines))?.value;
      if (lines === undefined) return marks.map(changes);
      const inText = lines.filter((line) => line <= newDoc.lines);
      return Decoration.set(inText.map((line) => tint.range(newDoc.line(line).from)));
    },
    provide: (own) => EditorView.decorations.from(own),
  });
  return { field, mark: (lines) => markLines.of(lines) };
}
