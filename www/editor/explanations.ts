// Explains the word of IR on which the pointer rests, in an editor.

import { hoverTooltip } from "@codemirror/view";
import { engine } from "../engine/engine.ts";

export const explanations = hoverTooltip(async (view, position) => {
  const { from, text } = view.state.doc.lineAt(position);
  const column = position - from;
  const words = [...text.matchAll(/;.*|"[^"]*"|[%@!#]?[\w.]+:?/g)];
  const word = words.find(({ index, 0: own }) => index <= column && column <= index + own.length);
  const opcode = /^\s*(?:%\S+\s*=\s*)?(\w+)/.exec(text)?.[1] ?? null;
  const sentence = word && (await engine.call("explain", word[0], opcode).catch(() => null));
  if (!sentence) return null;
  const dom = Object.assign(document.createElement("p"), {
    className: "word-explanation",
    role: "tooltip",
    textContent: sentence.replaceAll("`", ""),
  });
  return {
    pos: from + word.index,
    end: from + word.index + word[0].length,
    above: true,
    create: () => ({ dom }),
  };
});
