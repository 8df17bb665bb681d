// A graph that a step shows beside the control flow: who interferes with whom, or what points to what.

import "./figure.css";

import type { JSX } from "preact";
import type { DrawnFigure } from "../engine/types.ts";

/** There are this many tints. Each node also names its register, so a tint may come twice. */
const TINTS = 6;

export function FigureShape({ figure }: { figure: DrawnFigure }): JSX.Element {
  const { edges, nodes, isDirected } = figure;
  const shown = edges.filter(({ accent }) => accent !== "hidden");
  return (
    <g class="figure">
      {shown
        .toSorted((a, b) => Number(a.accent === "focus") - Number(b.accent === "focus"))
        .map(({ path, accent }) => (
          <path
            key={path}
            d={path}
            data-accent={accent}
            marker-end={isDirected ? "url(#arrow-fact)" : undefined}
          />
        ))}
      {nodes.map(({ label, rect, accent, colour }, place) => (
        <g
          key={place}
          data-accent={accent}
          data-tint={colour === null ? undefined : colour % TINTS}
          transform={`translate(${rect.x} ${rect.y})`}
        >
          <rect width={rect.width} height={rect.height} rx={7} />
          <text x={rect.width / 2} y={rect.height / 2}>
            {label}
          </text>
        </g>
      ))}
    </g>
  );
}
