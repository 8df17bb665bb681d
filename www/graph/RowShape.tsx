import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Grid, Token } from "../engine/types.ts";
import { visit } from "../state/visit.ts";
import { hoverHandlers, useLight } from "../widgets/lights.ts";
import { MARKS } from "../widgets/marks.ts";
import type { MovingRow } from "./motion.ts";

interface Props {
  row: MovingRow;
  top: number;
  width: number;
  grid: Grid;
  /** The block's tag already says what became of this row. */
  hasBlockMark?: boolean;
  onUnfold?: () => void;
}

export function RowShape({ row, top, width, grid, hasBlockMark, onUnfold }: Props): JSX.Element {
  const mark = row.role === "ghost" ? "removed" : row.mark;
  const light = useLight({ id: row.id ?? undefined });
  const isPointedAt = row.id !== null && row.id === visit.pointedAt.value;
  const hasBand =
    (mark !== "kept" && !hasBlockMark) || row.inFocus || isPointedAt || light || row.role !== "code";
  // The same nodes on every frame of a motion let Preact skip them.
  const words = useMemo(() => wordsOf(row.tokens, grid, mark === "removed"), [row.tokens, mark]);
  return (
    <g
      class="row"
      data-role={row.role}
      data-mark={mark}
      data-focus={row.inFocus || undefined}
      data-pointed-at={isPointedAt || light === "same" || undefined}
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
      {(row.role === "code" || row.role === "ghost") && <Badge tokens={row.tokens} grid={grid} />}
      {words}{" "}
    </g>
  );
}

/** Sets a pass's note apart from the IR that it follows. */
function Badge({ tokens, grid }: { tokens: Token[]; grid: Grid }): JSX.Element | null {
  const first = tokens.findIndex(({ kind, text }) => kind === "note" && text.trim() !== "");
  if (first < 0) return null;
  const textOf = (some: Token[]): string => some.map(({ text }) => text).join("");
  const pixels = (text: string): number => Array.from(text).length * grid.charWidth;
  const [x, width] = [pixels(textOf(tokens.slice(0, first))), pixels(textOf(tokens.slice(first)).trimEnd())];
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

/** Each token stands at its own column, so that a font with other widths cannot push a row out of its box. */
function wordsOf(tokens: Token[], grid: Grid, isStruck: boolean): JSX.Element {
  let column = 0;
  const placed = tokens.map((token) => {
    const length = Array.from(token.text).length;
    column += length;
    return { token, x: grid.padding + (column - length) * grid.charWidth, width: length * grid.charWidth };
  });
  return (
    <>
      {placed.map(
        (word) =>
          (word.token.id !== undefined || word.token.differs) && (
            <Backdrop {...word} height={grid.rowHeight} />
          ),
      )}
      <text class="words" y={grid.rowHeight / 2}>
        {placed.map(({ token, x }) => (
          <tspan class={`token-${token.kind}`} x={x} {...hoverHandlers(token)}>
            {token.text}
          </tspan>
        ))}
      </text>
      {isStruck && (
        <path class="strike" d={`M${grid.padding} ${grid.rowHeight / 2 + 1}h${column * grid.charWidth}`} />
      )}
    </>
  );
}

/** SVG text has no background, so a token that is lit, or is what changed, gets a box behind it. */
function Backdrop({
  token,
  x,
  width,
  height,
}: {
  token: Token;
  x: number;
  width: number;
  height: number;
}): JSX.Element | null {
  const light = useLight(token);
  if (!light && !token.differs) return null;
  return (
    <rect
      class="backdrop"
      data-light={light}
      data-token={token.text}
      x={x - 2}
      y={1}
      width={width + 4}
      height={height - 2}
      rx={4}
    />
  );
}
