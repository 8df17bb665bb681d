import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Grid, Token } from "../engine/types.ts";
import { visit } from "../state/visit.ts";
import { useLight } from "../widgets/lights.ts";
import { MARKS } from "../widgets/marks.ts";
import type { MovingRow } from "./motion.ts";
import { RowText } from "./RowText.tsx";

interface Props {
  row: MovingRow;
  top: number;
  width: number;
  grid: Grid;
  /** The block's tag already says what became of this row. */
  hasBlockMark?: boolean;
  /** The line of the C that it comes from is pointed at. */
  isLit?: boolean;
  onUnfold?: () => void;
}

export function RowShape({
  row,
  top,
  width,
  grid,
  hasBlockMark,
  isLit = false,
  onUnfold,
}: Props): JSX.Element {
  const mark = row.role === "ghost" ? "removed" : row.mark;
  const light = useLight({ id: row.id ?? undefined, parts: row.parts });
  const isPointedAt = row.id !== null && row.id === visit.pointedAt.value;
  const hasBand =
    (mark !== "kept" && !hasBlockMark) || row.inFocus || isPointedAt || isLit || light || row.role !== "code";
  const hasNote =
    (row.role === "code" || row.role === "ghost") && row.tokens.some(({ kind }) => kind === "note");
  // Preact skips a node that it has seen, so a row's text is made anew only when it differs.
  const spelling = useMemo(() => JSON.stringify(row.tokens), [row.tokens]);
  const isStruck = mark === "removed";
  const text = useMemo(
    () => <RowText tokens={row.tokens} grid={grid} isStruck={isStruck} />,
    [spelling, isStruck],
  );
  return (
    <g
      class="row"
      data-role={row.role}
      data-mark={mark}
      data-focus={row.inFocus || undefined}
      data-pointed-at={isPointedAt || light === "same" || undefined}
      data-lit={isLit || undefined}
      data-noted={hasNote || undefined}
      transform={`translate(${row.shift ?? 0} ${top})`}
      onClick={row.role === "elided" ? onUnfold : undefined}
    >
      {hasBand && <rect class="band" width={width} height={grid.rowHeight} />}
      {row.inFocus && <rect class="focus-bar" width={3.5} height={grid.rowHeight} />}
      {mark !== "kept" && !hasBlockMark && (
        <text class="sign" x={grid.padding / 2 + 1} y={grid.rowHeight / 2}>
          {MARKS[mark].sign}
        </text>
      )}
      {hasNote && <Badge tokens={row.tokens} grid={grid} />}
      {text}
    </g>
  );
}

/** Sets a pass's note apart from the IR that it follows. */
function Badge({ tokens, grid }: { tokens: Token[]; grid: Grid }): JSX.Element | null {
  const first = tokens.findIndex(({ kind, text }) => kind === "note" && text.trim() !== "");
  if (first < 0) return null;
  const textOf = (some: Token[]): string => some.map(({ text }) => text).join("");
  const pixels = (text: string): number => Array.from(text).length * grid.charWidth;
  const x = pixels(textOf(tokens.slice(0, first)));
  const width = pixels(textOf(tokens.slice(first)).trimEnd());
  return (
    <rect
      class="badge"
      x={grid.padding + x - 6}
      y={1.5}
      width={width + 12}
      height={grid.rowHeight - 3}
      rx={6}
    />
  );
}
