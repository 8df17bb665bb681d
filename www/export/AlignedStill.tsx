// Aligned regions as a picture. On screen they are an HTML table, which slide programs cannot take.

import "./aligned-still.css";

import type { JSX } from "preact";
import { noteOf, ROLE_COLOURS } from "../aligned/AlignedView.tsx";
import type { AlignedColumn, AlignedLine, AlignedTable } from "../engine/types.ts";
import { inNotation } from "../widgets/Prose.tsx";
import { count } from "../widgets/words.ts";

const FONT_SIZE = 15;
const CHARACTER_WIDTH = 0.6 * FONT_SIZE;
const ROW_HEIGHT = 26;
const PADDING = 14;
const MARGIN = 16;
const BREAK_TEXT = "▲ The match breaks here";

/** A word of a line. `role` and `differs` are those of an aligned word. */
interface Word {
  text: string;
  kind: string;
  role?: number | null;
  differs?: boolean;
}

/** One line of the picture, across all columns. */
interface Row {
  part: "heading" | "match" | "break" | "beyond";
  cells: Word[][];
}

function wordsOf(line: AlignedLine | undefined): Word[] {
  if (!line) return [];
  const words = line.words.map(({ token, role }) => ({ ...token, role }));
  return [{ text: " ", kind: "plain" }, ...words, { text: noteOf(line.notes), kind: "note" }];
}

function labelOf(line: AlignedLine | undefined): Word[] {
  return line?.label ? [{ text: `${line.label}:`, kind: "label" }] : [];
}

function rowsOf({ columns, breaksAt }: AlignedTable): Row[] {
  const row = (part: Row["part"], cell: (column: AlignedColumn, index: number) => Word[]): Row => ({
    part,
    cells: columns.map(cell),
  });
  const rows = [row("heading", (column) => [{ text: inNotation(`@${column.function}`), kind: "global" }])];
  const lineCount = Math.max(...columns.map(({ lines }) => lines.length));
  for (let at = 0; at < lineCount; at++) {
    const part = breaksAt === null || at < breaksAt ? "match" : at === breaksAt ? "break" : "beyond";
    if (columns.some(({ lines }) => lines[at]?.label))
      rows.push(row(part, ({ lines }) => labelOf(lines[at])));
    rows.push(row(part, ({ lines }) => wordsOf(lines[at])));
    if (part === "break")
      rows.push(row(part, (_, index) => (index === 0 ? [{ text: BREAK_TEXT, kind: "break" }] : [])));
  }
  return rows;
}

function textWidth(text: string): number {
  return Array.from(text).length * CHARACTER_WIDTH;
}

/** A role's number follows its value. */
function widthOf({ text, role }: Word): number {
  return textWidth(text + String(role ?? ""));
}

/** Where each of these lengths starts when they are laid end to end, and then where the last one ends. */
function offsetsOf(lengths: number[]): number[] {
  const offsets = [0];
  for (const length of lengths) offsets.push((offsets.at(-1) ?? 0) + length);
  return offsets;
}

function keyOf({ columns, omitted }: AlignedTable): string[] {
  const words = columns.flatMap(({ lines }) => lines.flatMap((line) => line.words));
  return [
    words.some(({ role }) => role !== null) && "Values with one number correspond.",
    words.some(({ token }) => token.differs) && "What is boxed differs.",
    omitted > 0 && `Not shown: ${count(omitted, "more region")}.`,
  ].filter((sentence) => sentence !== false);
}

export function AlignedStill({ table, label }: { table: AlignedTable; label: string }): JSX.Element {
  const rows = rowsOf(table);
  const cellWidth = (words: Word[] = []): number =>
    words.reduce((sum, word) => sum + widthOf(word), 2 * PADDING);
  const lefts = offsetsOf(
    table.columns.map((_, column) => Math.max(...rows.map(({ cells }) => cellWidth(cells[column])))),
  );
  const tableWidth = lefts.at(-1) ?? 0;
  const tableHeight = rows.length * ROW_HEIGHT;
  const key = keyOf(table);
  const width = Math.ceil(Math.max(tableWidth, ...key.map(textWidth))) + 2 * MARGIN;
  const height = tableHeight + key.length * ROW_HEIGHT + 2 * MARGIN;
  return (
    <svg
      class="graph still aligned-still"
      role="img"
      aria-label={label}
      viewBox={`${-MARGIN} ${-MARGIN} ${width} ${height}`}
      width={width}
      height={height}
      font-size={FONT_SIZE}
    >
      {rows.map(({ part, cells }, index) => (
        <g data-part={part} transform={`translate(0 ${index * ROW_HEIGHT})`}>
          <rect class="stripe" width={tableWidth} height={ROW_HEIGHT} />
          {cells.map((words, column) => (
            <Cell words={words} left={(lefts[column] ?? 0) + PADDING} />
          ))}
        </g>
      ))}
      <path
        class="rules"
        d={`M0 0H${tableWidth}M0 ${tableHeight}H${tableWidth}${lefts.map((x) => `M${x} 0V${tableHeight}`).join("")}`}
      />
      {key.map((sentence, index) => (
        <text class="key" y={tableHeight + (index + 0.8) * ROW_HEIGHT}>
          {sentence}
        </text>
      ))}
    </svg>
  );
}

function Cell({ words, left }: { words: Word[]; left: number }): JSX.Element {
  const offsets = offsetsOf(words.map(widthOf));
  return (
    <>
      {words.map((word, index) => (
        <WordShape word={word} x={left + (offsets[index] ?? 0)} />
      ))}
    </>
  );
}

function WordShape({ word, x }: { word: Word; x: number }): JSX.Element {
  const { text, kind, role = null, differs } = word;
  return (
    <g data-colour={role === null ? undefined : role % ROLE_COLOURS} data-differs={differs || undefined}>
      {(role !== null || differs) && (
        <rect x={x - 1} y={3} width={widthOf(word) + 2} height={ROW_HEIGHT - 6} rx={4} />
      )}
      <text class={role === null ? `token-${kind}` : undefined} x={x} y={ROW_HEIGHT / 2}>
        {text}
      </text>
      {role !== null && (
        <text class="number" x={x + textWidth(text) + 1} y={ROW_HEIGHT / 2 + 3}>
          {role}
        </text>
      )}
    </g>
  );
}
