// Turns clang's lines and columns, which count bytes from one, into places in the editor's text.

import type { Place } from "../engine/types.ts";

const WORD_OR_CHARACTER = /^(?:\w+|.)/u;

export class Places {
  private readonly lines: { text: string; start: number }[];

  constructor(source: string) {
    const matches = source.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g);
    this.lines = Array.from(matches, (match) => ({ text: match[1] ?? "", start: match.index }));
  }

  wholeLine(line: number): Place | null {
    const found = this.lines[line - 1];
    return found ? { line, column: 1, from: found.start, to: found.start + found.text.length } : null;
  }

  /** The span that holds the word at the caret, and reaches to the other columns. */
  around(line: number, caret: number, others: number[]): Place | null {
    const found = this.lines[line - 1];
    if (!found) return null;
    const { text, start } = found;
    const bytes = new TextEncoder().encode(text);
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    const offsetOf = (column: number): number => decoder.decode(bytes.subarray(0, column - 1)).length;

    const wordStart = offsetOf(caret);
    const wordEnd = wordStart + (WORD_OR_CHARACTER.exec(text.slice(wordStart))?.[0].length ?? 0);
    const offsets = [wordStart, wordEnd, ...others.map(offsetOf)];
    const [from, to] = [Math.min(...offsets), Math.max(...offsets)];
    return { line, column: Array.from(text.slice(0, from)).length + 1, from: start + from, to: start + to };
  }
}
