// What lies under the blocks: loops' boxes, and edges.

import type { JSX } from "preact";
import type { Edge, LoopBox, Mark } from "../engine/types.ts";
import { foldLoop } from "../state/folding.ts";
import { visit } from "../state/visit.ts";
import { MARKS } from "../widgets/marks.ts";

const LOOP_LABELS: Partial<Record<Mark, string>> = {
  added: "new loop",
  cloned: "copy of the loop",
  removed: "no longer a loop",
  moved: "loop, moved in the nest",
};

export function LoopShape({ loop: { rect, mark, header } }: { loop: LoopBox }): JSX.Element {
  return (
    <g class="loop" data-mark={mark} transform={`translate(${rect.x} ${rect.y})`}>
      <rect width={rect.width} height={rect.height} rx={14} />
      <text x={12} y={11} onClick={() => foldLoop(header)}>
        {LOOP_LABELS[mark] ?? "loop"}
      </text>
    </g>
  );
}

/** One for each mark, because Safari's markers cannot take their line's colour. */
export function Arrowheads(): JSX.Element {
  return (
    <defs>
      <marker
        id="call-start"
        data-mark="call"
        markerUnits="userSpaceOnUse"
        markerWidth={10}
        markerHeight={10}
        refX={5}
        refY={5}
      >
        <circle cx={5} cy={5} r={4.5} />
      </marker>
      {[...Object.keys(MARKS), "call", "heat", "fact", "executable"].map((mark) => (
        <marker
          key={mark}
          id={`arrow-${mark}`}
          data-mark={mark}
          markerUnits="userSpaceOnUse"
          markerWidth={12}
          markerHeight={12}
          refX={9}
          refY={6}
          orient="auto"
        >
          <path d="M0 0.5L12 6L0 11.5Z" />
        </marker>
      ))}
    </defs>
  );
}

interface Props {
  edge: Edge;
  functionName: string;
  showsText: boolean;
}

export function EdgeShape({ edge, functionName, showsText }: Props): JSX.Element {
  const { label, mark, gauge, from, to } = edge;
  const arrowhead = edge.isExecutable ? "executable" : gauge && mark === "kept" ? "heat" : mark;
  const pick = ({ currentTarget }: { currentTarget: Element }): void => {
    const { right: x, bottom: y } = currentTarget.getBoundingClientRect();
    visit.pickedEdge.value = { function: functionName, from, to, x, y };
  };
  return (
    <g
      class="edge"
      data-mark={mark}
      data-planned={edge.isPlanned || undefined}
      data-executable={edge.isExecutable ?? undefined}
      data-gauged={gauge !== null || undefined}
      style={gauge ? { "--share": gauge.share } : undefined}
    >
      <path d={edge.path} marker-end={`url(#arrow-${arrowhead})`} />
      {showsText && label && (
        <text
          x={label.at.x}
          y={label.at.y}
          {...(gauge && { role: "button", tabindex: 0, onClick: pick })}
          onKeyDown={(event) => event.key === "Enter" && pick(event)}
        >
          {label.text}
        </text>
      )}
      {gauge && <title>{gauge.detail}</title>}
    </g>
  );
}
