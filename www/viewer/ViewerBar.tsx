import { LocateFixed, Maximize, Minus, PanelLeftOpen, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { View } from "../engine/types.ts";
import { cameras } from "../graph/camera.ts";
import { OverlayMenu } from "../overlay/OverlayMenu.tsx";
import { doc } from "../state/document.ts";
import { notation } from "../state/notation.ts";
import { showsEditor, toggleEditor } from "../state/editor-room.ts";
import {
  alignable,
  keptFunction,
  readable,
  type Run,
  run,
  shownFunction,
  showsAlignment,
} from "../state/results.ts";
import { chooseFunction } from "../state/stepping.ts";
import { chooseView, toggleNotation } from "../state/views.ts";
import { visit } from "../state/visit.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { inNotation } from "../widgets/Prose.tsx";
import { count, shortened } from "../widgets/words.ts";
import { FindMenu } from "./FindMenu.tsx";

const VIEWS: [View, string][] = [
  ["graph", "Graph"],
  ["sides", "Side by side"],
  ["text", "Text diff"],
];

export function ViewerBar(): JSX.Element {
  const shown = showsAlignment.value ? "aligned" : doc.view.value;
  const hasSeveralFunctions = (run.value?.outline.functions.length ?? 0) > 1;
  const isGraph = shown === "graph" || shown === "sides";
  return (
    <div class="panel-bar viewer-bar" data-picker={hasSeveralFunctions || undefined}>
      {!showsEditor.value && (
        <button
          class="button"
          aria-label="Show the editor"
          title="Show the editor (e)"
          onClick={toggleEditor}
        >
          <PanelLeftOpen /> <span class="optional">Editor</span>
        </button>
      )}
      <div class="views" role="group" aria-label="View">
        {VIEWS.map(([name, label]) => (
          <button key={name} aria-pressed={shown === name} onClick={() => chooseView(name)}>
            {label}
          </button>
        ))}
        {alignable.value && (
          <button aria-pressed={shown === "aligned"} onClick={() => chooseView("aligned")}>
            Aligned
          </button>
        )}
      </div>
      <span class="spacer" />
      {run.value && hasSeveralFunctions && <FunctionPicker run={run.value} />}
      <button
        class="button"
        aria-pressed={notation.value === "textbook"}
        title="Write the program as a textbook does, or as LLVM does (n)"
        onClick={toggleNotation}
      >
        Textbook
      </button>
      <button
        class="button"
        aria-pressed={doc.detail.value}
        title="Show attributes, alignments, metadata and debug records"
        onClick={() => (doc.detail.value = !doc.detail.value)}
      >
        Details
      </button>
      {isGraph && <OverlayMenu />}
      <FindMenu />
      {isGraph && <ZoomControls />}
    </div>
  );
}

function FunctionPicker({ run }: { run: Run }): JSX.Element {
  const kept = keptFunction.value;
  // The cursor or a decision may have brought up another function than the chosen one.
  const now = ` · now ${inNotation(`@${shortened(readable(shownFunction.value ?? ""))}`)}`;
  const aside = kept !== null && kept !== shownFunction.value ? now : "";
  const options = useMemo(() => {
    const stepCounts = new Map<string, number>();
    for (const name of run.steps.flatMap((entry) => entry.functions))
      stepCounts.set(name, (stepCounts.get(name) ?? 0) + 1);
    return run.outline.functions.map(({ name, source }) => (
      <option key={name} value={name}>
        {inNotation(`@${shortened(readable(name))}`)} · {source === null && "new · "}
        {count(stepCounts.get(name) ?? 0, "step")}
        {name === kept && aside}
      </option>
    ));
  }, [run, kept, aside]);
  return (
    <select
      aria-label="Function"
      value={kept ?? ""}
      onChange={({ currentTarget }) => chooseFunction(currentTarget.value || null)}
    >
      <option value="">
        All functions
        {kept === null && now}
      </option>
      {options}
    </select>
  );
}

export function ZoomControls(): JSX.Element {
  const mode = visit.cameraMode.value;
  return (
    <div class="zoom-controls" role="group" aria-label="Zoom">
      <IconButton icon={Minus} label="Zoom out" onClick={cameras.zoomOut} />
      <IconButton icon={Plus} label="Zoom in" onClick={cameras.zoomIn} />
      <button
        class="button"
        aria-label="Fit"
        title="Fit: show the whole graph"
        aria-pressed={mode === "fit"}
        onClick={cameras.fit}
      >
        <Maximize /> <span class="optional">Fit</span>
      </button>
      <button
        class="button"
        aria-label="Follow"
        title="Follow: show what the step is about, large enough to read"
        aria-pressed={mode === "follow"}
        onClick={cameras.follow}
      >
        <LocateFixed /> <span class="optional">Follow</span>
      </button>
    </div>
  );
}
