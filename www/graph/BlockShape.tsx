import type { JSX } from "preact";
import type { BlockBox, Grid, Rect, Signature } from "../engine/types.ts";
import { comesFrom } from "../state/c-lines.ts";
import { foldBlock, unfoldBlock } from "../state/folding.ts";
import { visit } from "../state/visit.ts";
import { count } from "../widgets/words.ts";
import { isInFocus } from "../state/blocks.ts";
import { hoverHandlers, useLight } from "../widgets/lights.ts";
import { MARKS } from "../widgets/marks.ts";
import { overlap } from "./framing.ts";
import { GaugeShape } from "./GaugeShape.tsx";
import { Pill } from "./Pill.tsx";
import { RowShape } from "./RowShape.tsx";

const CORNER = 7;
const HALO = 5;
/** An edge to a block that is left out is drawn as a stub of this length. */
const LOOSE_END = 13;

interface Props {
  block: BlockBox;
  grid: Grid;
  /** Where text is worth drawing. */
  visible: Rect | undefined;
  isSelected: boolean;
  /** What comes from this line of the C is lit. */
  cLine: number | null;
  /** Its function has no part in the step. */
  isDimmed: boolean;
}

export function BlockShape({ block, grid, visible, isSelected, cLine, isDimmed }: Props): JSX.Element {
  const { id, rect, mark, gauge, isFolded } = block;
  const unfold = (): void => unfoldBlock(block);
  const title = `${block.name}:${isFolded ? " …" : ""}${block.standsFor > 0 ? ` ${count(block.standsFor, "block")}` : ""}`;
  const { width, height } = rect;
  const ownLight = useLight(block);
  const light = comesFrom(block, cLine) ? "same" : ownLight;
  const isPicked = isSelected || visit.pointedAt.value === id;
  const titleStrip = `M0 ${grid.titleHeight}V${CORNER}q0 ${-CORNER} ${CORNER} ${-CORNER}H${width - CORNER}q${CORNER} 0 ${CORNER} ${CORNER}V${grid.titleHeight}Z`;
  return (
    <g
      class="block"
      data-name={block.name}
      data-mark={mark}
      data-focus={isInFocus(block) || undefined}
      data-selected={isPicked || undefined}
      data-unreachable={!block.isReachable || undefined}
      transform={`translate(${rect.x} ${rect.y})`}
      data-gauged={gauge !== null || undefined}
      data-faint={block.isFaint || undefined}
      data-folded={isFolded || undefined}
      data-dimmed={isDimmed || undefined}
      style={gauge ? { "--warmth": gauge.share } : undefined}
      onClick={() => (isFolded ? unfold() : (visit.selection.value = { from: "graph", block: id }))}
    >
      {(block.inFocus || isPicked) && (
        <rect
          class="halo"
          x={-HALO}
          y={-HALO}
          width={width + 2 * HALO}
          height={height + 2 * HALO}
          rx={CORNER + HALO}
        />
      )}
      {block.hasHiddenPredecessors && <path class="loose-end" d={`M${LOOSE_END} 0v${-LOOSE_END}`} />}
      {block.hasHiddenSuccessors && <path class="loose-end" d={`M${LOOSE_END} ${height}v${LOOSE_END}`} />}
      <rect class="body" width={width} height={height} rx={CORNER} />
      {isFolded ? (
        <rect
          class="title-strip"
          width={width}
          height={height}
          rx={CORNER}
          data-light={light}
          {...hoverHandlers(block)}
        />
      ) : (
        <path class="title-strip" d={titleStrip} data-light={light} {...hoverHandlers(block)} />
      )}
      {visible && (
        <text class="title" x={grid.padding} y={grid.titleHeight / 2}>
          {title}
        </text>
      )}
      {visible && gauge && <GaugeShape gauge={gauge} column={Array.from(title).length + 1} grid={grid} />}
      {visible &&
        block.rows.map(
          (row) =>
            overlap({ ...rect, y: row.y, height: grid.rowHeight }, visible) && (
              <RowShape
                key={row.key}
                row={row}
                top={row.y - rect.y}
                width={width}
                grid={grid}
                hasBlockMark={row.mark === mark && mark !== "changed" && mark !== "moved"}
                onUnfold={unfold}
                isLit={comesFrom(row, cLine)}
              />
            ),
        )}
      <rect class="border" width={width} height={height} rx={CORNER} />
      {visible && !isFolded && !gauge && (
        <g
          class="fold-handle"
          transform={`translate(${width - grid.titleHeight} 0)`}
          onClick={(event) => {
            event.stopPropagation();
            foldBlock(id);
          }}
        >
          <rect width={grid.titleHeight} height={grid.titleHeight} />
          <path d="M7 17l5-5l5 5" />
        </g>
      )}
      {visible && !isFolded && <Tag block={block} grid={grid} />}
    </g>
  );
}

/** The mark's word, on the block's top edge. A changed block needs none: its rows have signs. */
function Tag({
  block: { mark, isReachable, rect },
  grid,
}: {
  block: BlockBox;
  grid: Grid;
}): JSX.Element | null {
  const hasWord = mark !== "kept" && mark !== "changed";
  if (!hasWord && isReachable) return null;
  const word = hasWord ? MARKS[mark].word : "unreachable";
  return <Pill class="tag" text={word} right={rect.width + 6} y={0} grid={grid} />;
}

export function SignatureShape({
  signature: { rect, rows },
  grid,
}: {
  signature: Signature;
  grid: Grid;
}): JSX.Element {
  return (
    <g class="signature" transform={`translate(${rect.x} 0)`}>
      {rows.map((row) => (
        <RowShape
          key={row.key}
          row={row}
          top={row.y}
          width={rect.width}
          grid={grid}
          hasBlockMark={row.mark === "added" || row.mark === "removed"}
        />
      ))}
    </g>
  );
}
