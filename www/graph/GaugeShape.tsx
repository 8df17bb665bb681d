import "./gauge.css";

import type { JSX } from "preact";
import type { Gauge, Grid } from "../engine/types.ts";

const BAR_COLUMNS = 4;

/** A block's heat, in its title strip from `column` on: as a bar, and as a number. */
export function GaugeShape({
  gauge,
  column,
  grid,
}: {
  gauge: Gauge;
  column: number;
  grid: Grid;
}): JSX.Element {
  const width = BAR_COLUMNS * grid.charWidth;
  const height = grid.titleHeight * 0.42;
  return (
    <g
      class="gauge"
      transform={`translate(${grid.padding + column * grid.charWidth} ${grid.titleHeight / 2})`}
    >
      <title>{gauge.detail}</title>
      <rect class="gauge-track" y={-height / 2} width={width} height={height} />
      <rect class="gauge-bar" y={-height / 2} width={width * gauge.share} height={height} />
      <text x={width + grid.charWidth / 2}>{gauge.text}</text>
    </g>
  );
}
