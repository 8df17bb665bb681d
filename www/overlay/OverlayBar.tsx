// The strip under the graph that says how to read an analysis.

import { X } from "lucide-preact";
import type { JSX } from "preact";
import { findings } from "../state/blocks.ts";
import { doc } from "../state/document.ts";
import { changePipeline } from "../state/history.ts";
import { picture } from "../state/results.ts";
import { chooseOverlay } from "../state/views.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { Prose } from "../widgets/Prose.tsx";
import { ANALYSES } from "./analyses.ts";

export function OverlayBar(): JSX.Element | null {
  const name = picture.value?.request.analysis;
  if (!name || !findings.value) return null;
  const { title, legend, stage } = ANALYSES[name];
  const { remark } = findings.value;
  return (
    <div class="overlay-bar" role="group" aria-label="Overlay's legend">
      <div class="overlay-words">
        <p>
          <strong>{title}.</strong> {legend}
        </p>
        {remark && (
          <p class="overlay-remark" aria-live="polite">
            <Prose text={remark} />
          </p>
        )}
      </div>
      {stage && (
        <button class="button outlined" onClick={() => addStage(stage)}>
          Add it as a stage with steps
        </button>
      )}
      <IconButton icon={X} label="Remove the overlay" onClick={() => chooseOverlay(null)} />
    </div>
  );
}

function addStage(pass: string): void {
  changePipeline([...doc.stages.value, { pass, options: {} }]);
  chooseOverlay(null);
}
