import type { JSX } from "preact";
import type { Drawing, Mark } from "../engine/types.ts";
import { blocksOf, scenesOf } from "../state/blocks.ts";
import { visit } from "../state/visit.ts";
import { MARKS } from "../widgets/marks.ts";

function marksIn(drawing: Drawing): Set<Mark> {
  const graphs = scenesOf(drawing).flatMap((scene) => scene.graphs);
  const marked =
    drawing.view === "text"
      ? drawing.diff.lines
      : graphs.flatMap(({ blocks, edges, signature }) => [
          ...blocks,
          ...edges,
          ...signature.rows,
          ...blocks.flatMap(({ rows }) => rows),
        ]);
  return new Set(marked.map(({ mark }) => mark));
}

/** Explains the marks of this step, and no others. */
export function Legend({ drawing }: { drawing: Drawing }): JSX.Element {
  const present = marksIn(drawing);
  const entries = Object.entries(MARKS).filter(([mark]) => mark !== "kept" && present.has(mark as Mark));
  const scenes = scenesOf(drawing);
  const hasBeliefs = scenes.some(({ graphs }) =>
    graphs.some(({ edges }) => edges.some((edge) => edge.isExecutable !== null)),
  );
  const gauge = scenes.flatMap(blocksOf).find((block) => block.gauge)?.gauge;
  return (
    <ul class="legend" aria-label="Legend">
      {entries.map(([mark, { word, sign }]) => (
        <li key={mark} data-mark={mark}>
          <code>{sign}</code> {word}
        </li>
      ))}
      {scenes.some(({ calls }) => calls.length > 0) && (
        <li class="legend-call">
          <code>→</code> call
        </li>
      )}
      {hasBeliefs && (
        <>
          <li class="legend-executable">
            <code>━</code> executable
          </li>
          <li data-mark="kept">
            <code>┅</code> not so far
          </li>
        </>
      )}
      {gauge && (
        <li class="legend-heat">
          {visit.laidCounts.value ? (
            <>
              <code>n×</code> times run
            </>
          ) : (
            <>
              <code>×n</code> estimated runs for each call{gauge.text.includes("≈") && ", ≈ in all"}
            </>
          )}
        </li>
      )}
    </ul>
  );
}
