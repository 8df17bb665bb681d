// What tells several functions apart, and joins them: frames, and the arrows of calls.

import "./frame.css";

import type { JSX } from "preact";
import type { CallEdge, Graph, Grid } from "../engine/types.ts";
import { doc } from "../state/document.ts";
import { toggleFunction } from "../state/folding.ts";
import { count } from "../widgets/words.ts";
import { Pill } from "./Pill.tsx";

const TAGS: Partial<Record<Graph["mark"], string>> = { added: "new function", removed: "deleted" };

export function FunctionFrame({ graph, grid }: { graph: Graph; grid: Grid }): JSX.Element {
  const { frame, mark, hiddenBlocks, function: name } = graph;
  const isUnfolded = doc.unfoldedFunctions.value.includes(name);
  const isFolded = hiddenBlocks > 0 || graph.blocks.some((block) => block.isFolded);
  const tag = TAGS[mark];
  const offer = isUnfolded ? "fold" : hiddenBlocks > 0 ? `+ ${count(hiddenBlocks, "block")}` : "unfold";
  const toggle = (): void => toggleFunction(name);
  return (
    <g class="frame" data-mark={mark} transform={`translate(${frame.x} ${frame.y})`}>
      <rect width={frame.width} height={frame.height} rx={12} />
      {tag && <Pill class="tag" text={tag} right={frame.width - 12} y={0} grid={grid} />}
      {(isFolded || isUnfolded) && (
        <g
          role="button"
          tabindex={0}
          aria-label={`${isUnfolded ? "Fold" : "Unfold"} @${name}`}
          onClick={toggle}
          onKeyDown={({ key }) => key === "Enter" && toggle()}
        >
          <Pill class="unfold" text={offer} right={frame.width - 12} y={frame.height} grid={grid} />
        </g>
      )}
    </g>
  );
}

export function CallShape({ call }: { call: CallEdge }): JSX.Element {
  const { mark } = call;
  return (
    <path
      class="call"
      data-callee={call.callee}
      data-mark={mark}
      data-focus={call.inFocus || undefined}
      d={call.path}
      marker-start="url(#call-start)"
      marker-end={`url(#arrow-${mark === "removed" ? mark : "call"})`}
    />
  );
}
