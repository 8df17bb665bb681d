// Tints the lines of the selected block.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { LineRange } from "../engine/types.ts";

export const markLines = StateEffect.define<LineRange | null>();

const MARK = Decoration.line({ class: "selected-line" });

export const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const range = effects.findLast((effect) => effect.is(markLines))?.value;
    if (range === undefined) return marks.map(changes);
    if (range === null || range.last > newDoc.lines) return Decoration.none;
    const numbers = Array.from({ length: range.last - range.first + 1 }, (_, index) => range.first + index);
    return Decoration.set(numbers.map((number) => MARK.range(newDoc.line(number).from)));
  },
  provide: (field) => EditorView.decorations.from(field),
});
