// The executed path, block by block. The graph shows the block, and this its values.

import { batch } from "@preact/signals";
import { ChevronLeft, ChevronRight, Footprints, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { PathStop, RunReport } from "../engine/types.ts";
import { doc } from "../state/document.ts";
import { visit } from "../state/visit.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { withReadableNames } from "../widgets/Prose.tsx";
import { grouped } from "../widgets/words.ts";

const MOST_VALUES = 60;

/** Those of this stop, then the latest of the others that its call has computed. */
function valuesAt(path: PathStop[], index: number): Map<string, string> {
  const values = new Map<string, string>();
  const depth = path[index]?.depth ?? 0;
  for (const stop of path.slice(0, index + 1).reverse()) {
    if (stop.depth < depth || values.size > MOST_VALUES) break;
    if (stop.depth > depth) continue;
    for (const [name, value] of stop.values) if (!values.has(name)) values.set(name, value);
  }
  return values;
}

export function PathWalk({ report: { path, isPathCut } }: { report: RunReport }): JSX.Element | null {
  const [place, setPlace] = useState<number | null>(null);
  const slider = useRef<HTMLInputElement>(null);
  const index = place === null ? null : Math.min(place, path.length - 1);
  const stop = index === null ? undefined : path[index];

  useEffect(() => {
    if (!stop) return undefined;
    batch(() => {
      doc.shownFunction.value = stop.function;
      visit.pointedAt.value = stop.block;
    });
    return () => (visit.pointedAt.value = null);
  }, [stop]);
  // The arrow keys then walk the path, and Page Down still takes a step.
  useEffect(() => slider.current?.focus(), [place === null]);

  if (path.length === 0) return null;
  if (index === null || !stop)
    return (
      <button class="button outlined" onClick={() => setPlace(0)}>
        <Footprints /> Walk the path
      </button>
    );
  const isLast = index === path.length - 1;
  return (
    <section class="walk" aria-label="Path">
      <div class="walk-controls">
        <IconButton
          icon={ChevronLeft}
          label="Previous block"
          disabled={index === 0}
          onClick={() => setPlace(index - 1)}
        />
        <input
          type="range"
          ref={slider}
          aria-label="Place on the path"
          max={path.length - 1}
          value={index}
          onInput={({ currentTarget }) => setPlace(currentTarget.valueAsNumber)}
        />
        <IconButton
          icon={ChevronRight}
          label="Next block"
          disabled={isLast}
          onClick={() => setPlace(index + 1)}
        />
        <IconButton icon={X} label="Stop walking" onClick={() => setPlace(null)} />
      </div>
      <p class="walk-place" aria-live="polite">
        <span>
          {stop.isResumed && "Back in "}
          <code>{withReadableNames(stop.name)}</code>
          {path.some((other) => other.function !== stop.function) && (
            <span class="soft">
              {" "}
              of <code>{withReadableNames(`@${stop.function}`)}</code>
            </span>
          )}
        </span>
        <span class="soft">
          {index + 1} of {isPathCut && "the first "}
          {grouped(path.length)}
        </span>
      </p>
      <dl class="walk-values" tabIndex={0} aria-label="Values">
        {[...valuesAt(path, index)].map(([name, value], at) => (
          <div key={name} data-new={at < stop.values.length || undefined}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
