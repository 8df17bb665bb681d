import type { JSX } from "preact";
import type { Grid } from "../engine/types.ts";
import { person } from "../state/person.ts";

interface Props {
  class: string;
  text: string;
  /** Where its right end is, and its middle. */
  right: number;
  y: number;
  grid: Grid;
}

/** A few words on the border of a block or a frame. */
export function Pill({ class: kind, text, right, y, grid }: Props): JSX.Element {
  // The style sheet makes its text smaller than the rows', except on a slide.
  const textScale = person.isPresenting.value ? 1 : 0.8;
  const width = (text.length * textScale + 1.6) * grid.charWidth;
  const height = grid.fontSize * 1.15;
  return (
    <g class={`pill ${kind}`} transform={`translate(${right - width} ${y - height / 2})`}>
      <rect width={width} height={height} rx={height / 2} />
      <text x={width / 2} y={height / 2}>
        {text}
      </text>
    </g>
  );
}
