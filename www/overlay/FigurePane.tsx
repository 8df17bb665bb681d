// The figures of a step, beside the graph. Each is scaled to fit, since a slide cannot be scrolled.

import type { JSX } from "preact";
import type { Scene } from "../engine/types.ts";
import { FigureShape } from "../graph/FigureShape.tsx";

export function FigurePane({ scene: { findings, grid } }: { scene: Scene }): JSX.Element | null {
  if (findings.figures.length === 0) return null;
  return (
    <div class="figures">
      {findings.figures.map((figure) => {
        const { x, y, width, height } = figure.bounds;
        return (
          <figure key={figure.title} style={{ "--width": width / grid.fontSize }}>
            <figcaption class="eyebrow">{figure.title}</figcaption>
            <svg
              role="img"
              aria-label={`${figure.title}: ${figure.nodes.map(({ label }) => label).join("; ")}`}
              viewBox={`${x} ${y} ${width} ${height}`}
              font-size={grid.fontSize}
            >
              <FigureShape figure={figure} />
            </svg>
          </figure>
        );
      })}
    </div>
  );
}
