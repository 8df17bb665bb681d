import { LocateFixed, Maximize, Minus, PanelLeftOpen, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { View } from "../engine/types.ts";
import { cameraMode, cameras } from "../graph/camera.ts";
import { preferences, toggleEditor } from "../state/preferences.ts";
import { keptFunction, type Run, run, shownFunction } from "../state/results.ts";
import { chooseFunction } from "../state/stepping.ts";
import { detail, view } from "../state/workspace.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { count } from "../widgets/words.ts";

const VIEWS: [View, string][] = [
  ["graph", "Graph"],
  ["sides", "Side by side"],
  ["text", "Text diff"],
];

export function ViewerBar(): JSX.Element {
  return (
    <div class="panel-bar viewer-bar">
      {!preferences.value.showsEditor && (
        <button class="button" aria-label="Show the editor" onClick={toggleEditor}>
          <PanelLeftOpen /> Editor
        </button>
      )}
      <div class="views" role="group" aria-label="View">
        {VIEWS.map(([name, label]) => (
          <button key={name} aria-pressed={view.value === name} onClick={() => (view.value = name)}>
            {label}
          </button>
        ))}
      </div>
      <span class="spacer" />
      {run.value && run.value.outline.functions.length > 1 && <FunctionPicker run={run.value} />}
      <button
        class="button"
        aria-pressed={detail.value}
        title="Show attributes, alignments, metadata and debug records"
        onClick={() => (detail.value = !detail.value)}
      >
        Details
      </button>
      {view.value !== "text" && <ZoomControls />}
    </div>
  );
}

function FunctionPicker({ run }: { run: Run }): JSX.Element {
  const options = useMemo(() => {
    const stepCounts = new Map<string, number>();
    for (const { anchor } of run.steps)
      stepCounts.set(anchor.function, (stepCounts.get(anchor.function) ?? 0) + 1);
    return run.outline.functions.map(({ name }) => (
      <option key={name} value={name}>
        @{name} · {count(stepCounts.get(name) ?? 0, "step")}
      </option>
    ));
  }, [run]);
  return (
    <select
      aria-label="Function"
      value={keptFunction.value ?? ""}
      onChange={({ currentTarget }) => chooseFunction(currentTarget.value || null)}
    >
      <option value="">
        All functions{keptFunction.value === null && ` · now @${shownFunction.value ?? ""}`}
      </option>
      {options}
    </select>
  );
}

function ZoomControls(): JSX.Element {
  const mode = cameraMode.value;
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
        <Maximize /> <span>Fit</span>
      </button>
      <button
        class="button"
        aria-label="Follow"
        title="Follow: show what the step is about, large enough to read"
        aria-pressed={mode === "follow"}
        onClick={cameras.follow}
      >
        <LocateFixed /> <span>Follow</span>
      </button>
    </div>
  );
}
