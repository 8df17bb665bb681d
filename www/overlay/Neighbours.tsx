import type { JSX } from "preact";
import type { Diagram, DiagramNode } from "../engine/types.ts";
import { doc } from "../state/document.ts";

/** One function's callers and callees as two lists, for a fan of calls that is too wide to draw. */
export function Neighbours({ diagram: { nodes, edges } }: { diagram: Diagram }): JSX.Element {
  const subject = nodes.findIndex(({ isSubject }) => isSubject);
  const callers = edges.flatMap(({ from, to }) => (to === subject ? (nodes[from] ?? []) : []));
  const callees = edges.flatMap(({ from, to }) => (from === subject ? (nodes[to] ?? []) : []));
  return (
    <div class="neighbours">
      <Functions label="Callers" nodes={callers} />
      <strong>{nodes[subject]?.label}</strong>
      <Functions label="Callees" nodes={callees} />
    </div>
  );
}

function Functions({ label, nodes }: { label: string; nodes: DiagramNode[] }): JSX.Element {
  return (
    <ul aria-label={label}>
      <li class="eyebrow">
        {label}
        {nodes.length === 0 && ": none"}
      </li>
      {nodes.map((node) => (
        <li key={node.label}>
          <button disabled={node.function === null} onClick={() => (doc.shownFunction.value = node.function)}>
            {node.label}
          </button>
        </li>
      ))}
    </ul>
  );
}
