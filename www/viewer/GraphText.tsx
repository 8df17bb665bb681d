// The graph in words, for a screen reader.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { BlockBox, Graph, Mark, Scene } from "../engine/types.ts";
import { readable } from "../state/results.ts";
import { inNotation } from "../widgets/Prose.tsx";
import { count } from "../widgets/words.ts";
import { MARKS } from "../widgets/marks.ts";

/** Of a larger function, the text diff is the better reading. */
const MOST_BLOCKS = 100;

const marked = (mark: Mark): string => (mark === "kept" ? "" : ` (${MARKS[mark].word})`);

/** Such as "goes to %then if true, %else if false". */
export function describeExits(graph: Graph, block: BlockBox): string {
  const exits = graph.edges
    .filter(({ from }) => from === block.id)
    .map(({ to, label, mark, isBack }) => {
      const target = graph.blocks.find(({ id }) => id === to)?.name ?? "";
      return `${isBack ? "back " : ""}to ${inNotation(`%${target}`)}${label ? ` on ${label.text}` : ""}${marked(mark)}`;
    });
  return exits.length > 0
    ? `goes ${exits.join(", ")}`
    : graph.hiddenBlocks > 0
      ? "goes to no block shown"
      : "ends the function";
}

function inWords(graph: Graph, block: BlockBox): string {
  const depth = block.loopDepth > 0 ? `, in ${count(block.loopDepth, "loop")}` : "";
  const rows = block.rows.map(
    ({ tokens, mark, role }) =>
      tokens.map(({ text }) => text).join("") + marked(role === "ghost" ? "removed" : mark),
  );
  return `Block ${inNotation(`%${block.name}`)}${marked(block.mark)}${depth}, ${describeExits(graph, block)}. ${rows.join("; ")}`;
}

/** Nobody sees these words, so they are laid out only after the picture has been painted. */
export function GraphText({ scene }: { scene: Scene }): JSX.Element {
  const [painted, setPainted] = useState(scene);
  useEffect(() => setPainted(scene), [scene]);
  return useMemo(() => <Description scene={painted} />, [painted]);
}

function Description({ scene }: { scene: Scene }): JSX.Element {
  return (
    <section class="unseen" aria-label="The graph as text">
      {scene.graphs.map((graph) => (
        <ul key={graph.function} aria-label={`@${readable(graph.function)}${marked(graph.mark)}`}>
          {graph.blocks.slice(0, MOST_BLOCKS).map((block) => (
            <li key={block.id}>{inWords(graph, block)}</li>
          ))}
          {graph.blocks.length > MOST_BLOCKS && <li>The text diff has the rest.</li>}
        </ul>
      ))}
    </section>
  );
}
