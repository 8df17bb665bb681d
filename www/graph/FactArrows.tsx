import type { JSX } from "preact";
import type { FactArrow, Rect } from "../engine/types.ts";
import { visit } from "../state/visit.ts";
import { overlap } from "./framing.ts";

interface Props {
  arrows: FactArrow[];
  /** An arrow with an end outside this would only be a stray line, unless it is asked for. */
  area: Rect;
  /** The arrows of what is pointed at pass over the blocks. The rest pass under them, and hide no text. */
  layer: "under" | "over";
}

export function FactArrows({ arrows, area, layer }: Props): JSX.Element {
  const id = visit.hovered.value?.id;
  const lit = arrows.filter(({ from, to }) => from === id || to === id);
  const isNear = ({ ends }: FactArrow): boolean =>
    ends.every((end) => overlap(area, { ...end, width: 0, height: 0 }));
  return (
    <g
      class="fact-arrows"
      data-layer={layer}
      data-dimmed={(layer === "under" && lit.length > 0) || undefined}
    >
      {(layer === "over" ? lit : arrows.filter(isNear)).map(({ from, to, isEdge, path }) => (
        <path
          key={`${from}>${to} ${path}`}
          d={path}
          data-edge={isEdge || undefined}
          marker-end="url(#arrow-fact)"
        />
      ))}
    </g>
  );
}
