// The strip under the graph that says how to read an analysis, and steps through its iteration.

import { ChevronLeft, ChevronRight, ChevronsRight, RotateCcw, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Iteration } from "../engine/types.ts";
import { findings } from "../state/blocks.ts";
import { doc } from "../state/document.ts";
import { picture } from "../state/results.ts";
import { chooseOverlay, iterate } from "../state/views.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { Prose } from "../widgets/Prose.tsx";
import { ANALYSES } from "./analyses.ts";

export function OverlayBar(): JSX.Element | null {
  const name = picture.value?.request.analysis;
  if (!name || !findings.value) return null;
  const { remark, iteration } = findings.value;
  return (
    <div class="overlay-bar" role="group" aria-label="Overlay's legend">
      <div class="overlay-words">
        <p>
          <strong>{ANALYSES[name].title}.</strong> {ANALYSES[name].legend}
        </p>
        {remark && (
          <p class="overlay-remark" aria-live="polite">
            <Prose text={remark} />
          </p>
        )}
      </div>
      {iteration && <IterationControls {...iteration} />}
      <IconButton icon={X} label="Remove the overlay" onClick={() => chooseOverlay(null)} />
    </div>
  );
}

function IterationControls({ done, total }: Iteration): JSX.Element {
  return (
    <div class="iteration" role="group" aria-label="Iteration">
      <IconButton icon={RotateCcw} label="Start from empty sets" onClick={() => (doc.visits.value = 0)} />
      <IconButton
        icon={ChevronLeft}
        label="Previous visit"
        disabled={done === 0}
        onClick={() => iterate(-1)}
      />
      <output>
        {done} / {total}
      </output>
      <IconButton
        icon={ChevronRight}
        label="Next visit"
        disabled={done === total}
        onClick={() => iterate(1)}
      />
      <IconButton
        icon={ChevronsRight}
        label="Go to the fixed point"
        disabled={done === total}
        onClick={() => (doc.visits.value = null)}
      />
    </div>
  );
}
