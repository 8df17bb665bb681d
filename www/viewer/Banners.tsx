import { Info, WandSparkles, X } from "lucide-preact";
import type { JSX } from "preact";
import { changePipeline } from "../state/history.ts";
import { catalog } from "../state/library.ts";
import { dismiss, notices } from "../state/notices.ts";
import { showsEditor, toggleEditor } from "../state/editor-room.ts";
import { problems, run } from "../state/results.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { Prose } from "../widgets/Prose.tsx";
import { DumpPicker } from "./DumpPicker.tsx";

export function Banners(): JSX.Element {
  const preset = catalog.value.presets.find(({ id }) => id === run.value?.outline.suggestedPreset);
  const unseenProblem = showsEditor.value ? undefined : problems.value[0];
  return (
    <>
      {unseenProblem && (
        <div class="banner notice" role="alert">
          <Info />
          <p>
            <Prose text={unseenProblem.message} />
          </p>
          <button class="button primary" onClick={toggleEditor}>
            Open the editor
          </button>
        </div>
      )}
      {notices.value.map((text) => (
        <div key={text} class="banner notice" role="alert">
          <Info />
          <p>
            <Prose text={text} />
          </p>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(text)} />
        </div>
      ))}
      <DumpPicker />
      {preset && (
        <div class="banner">
          <WandSparkles />
          <p>
            <strong>
              <Prose text={preset.title} />
            </strong>
            <br />
            <Prose text={preset.summary} />
          </p>
          <button class="button primary" onClick={() => changePipeline(preset.stages)}>
            Use this preset
          </button>
        </div>
      )}
    </>
  );
}
