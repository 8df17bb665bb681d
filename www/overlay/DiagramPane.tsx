// A tree of blocks or a graph of calls, beside the graph. It keeps its size, and scrolls where it is too large.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Diagram, DiagramNode, Scene } from "../engine/types.ts";
import { blocksOf, isInFocus, selectedBlocks } from "../state/blocks.ts";
import { doc } from "../state/document.ts";
import { visit } from "../state/visit.ts";
import { hoverHandlers, useLight } from "../widgets/lights.ts";
import { Neighbours } from "./Neighbours.tsx";

/** In multiples of the font size. */
const WIDEST_FAN = 36;

interface Props {
  diagram: Diagram;
  scene: Scene;
}

export function DiagramPane({ diagram, scene }: Props): JSX.Element {
  const { title, bounds, nodes, edges } = diagram;
  const isFan =
    edges.length > 0 && edges.every(({ from, to }) => nodes[from]?.isSubject || nodes[to]?.isSubject);
  const isListed = isFan && bounds.width / scene.grid.fontSize > WIDEST_FAN;
  return (
    <figure class="diagram" aria-label={title}>
      <figcaption class="eyebrow">{title}</figcaption>
      {isListed ? <Neighbours diagram={diagram} /> : <Drawn diagram={diagram} scene={scene} />}
    </figure>
  );
}

function Drawn({ diagram, scene }: Props): JSX.Element {
  const { bounds, nodes, edges } = diagram;
  const { fontSize } = scene.grid;
  const isTree = nodes.every(({ block }) => block !== null);
  const picked = selectedBlocks.value.map(({ id }) => id).concat(visit.pointedAt.value ?? []);
  const focus = blocksOf(scene).flatMap((block) => (isInFocus(block) ? block.id : []));
  const marked = new Set<number | null>(picked.length > 0 ? picked : focus);
  const isMarked = (node: DiagramNode): boolean => node.isSubject || marked.has(node.block);

  const scroller = useRef<HTMLDivElement>(null);
  const wanted = nodes.find(isMarked) ?? nodes[0];
  useLayoutEffect(() => {
    const node = scroller.current?.querySelector("[data-focus]") ?? scroller.current?.querySelector(".node");
    node?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [wanted?.label, wanted?.rect.x, wanted?.rect.y]);

  return (
    <div ref={scroller}>
      <svg
        viewBox={`${bounds.x} ${bounds.y} ${bounds.width} ${bounds.height}`}
        style={{ "--width": `${bounds.width / fontSize}rem` }}
        font-size={fontSize}
      >
        {edges.map(({ from, to, path }) => (
          <path
            key={`${from}>${to}`}
            class="branch"
            d={path}
            marker-end={isTree ? undefined : "url(#arrow-fact)"}
          >
            <title>{`${nodes[from]?.label} → ${nodes[to]?.label}`}</title>
          </path>
        ))}
        {nodes.map((node) => (
          <NodeShape key={node.block ?? node.label} node={node} isMarked={isMarked(node)} />
        ))}
      </svg>
    </div>
  );
}

function NodeShape({ node, isMarked }: { node: DiagramNode; isMarked: boolean }): JSX.Element {
  const { label, rect, block, function: name } = node;
  const named = { id: block ?? undefined };
  const canShow = block !== null || name !== null;
  const show = (): void => {
    if (name !== null) doc.shownFunction.value = name;
    else visit.pointedAt.value = block;
  };
  return (
    <g
      class="node"
      role={canShow ? "button" : undefined}
      tabindex={canShow ? 0 : undefined}
      data-focus={isMarked || undefined}
      data-light={useLight(named)}
      transform={`translate(${rect.x} ${rect.y})`}
      onClick={show}
      onKeyDown={({ key }) => key === "Enter" && show()}
      {...hoverHandlers(named)}
    >
      <rect width={rect.width} height={rect.height} rx={7} />
      <text x={rect.width / 2} y={rect.height / 2}>
        {label}
      </text>
    </g>
  );
}
