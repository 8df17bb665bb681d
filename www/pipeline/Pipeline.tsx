import "./pipeline.css";

import { ChevronRight, Plus, SlidersHorizontal } from "lucide-preact";
import type { JSX } from "preact";
import type { Stage } from "../engine/types.ts";
import { doc } from "../state/document.ts";
import { changePipeline } from "../state/history.ts";
import { catalog } from "../state/library.ts";
import { currentStep } from "../state/results.ts";
import { Menu, MenuItem } from "../widgets/Menu.tsx";
import { Prose } from "../widgets/Prose.tsx";
import { moveStage } from "./edits.ts";
import { StageSettings } from "./StageSettings.tsx";

const DRAGGED_STAGE = "application/x-stepopt-stage";

export function Pipeline(): JSX.Element {
  return (
    <nav class="pipeline" aria-label="Pipeline">
      <ol>
        {doc.stages.value.map((stage, index) => (
          <StageChip key={index} stage={stage} index={index} />
        ))}
      </ol>
      <PassPicker />
    </nav>
  );
}

function StageChip({ stage, index }: { stage: Stage; index: number }): JSX.Element {
  const entry = catalog.passes.find(({ name }) => name === stage.pass);
  const face = (
    <span
      class="chip-face"
      draggable
      onDragStart={({ dataTransfer }) => dataTransfer?.setData(DRAGGED_STAGE, String(index))}
    >
      <code>{stage.pass}</code>
      {entry?.options.length ? <SlidersHorizontal /> : null}
    </span>
  );
  return (
    <li
      aria-current={currentStep.value?.anchor.stage === index && "step"}
      onDragOver={(event) => {
        if (event.dataTransfer?.types.includes(DRAGGED_STAGE)) event.preventDefault();
      }}
      onDrop={(event) => {
        event.preventDefault();
        moveStage(Number(event.dataTransfer?.getData(DRAGGED_STAGE)), index);
      }}
    >
      {index > 0 && <ChevronRight />}
      <Menu label={stage.pass} class="chip" face={face}>
        <StageSettings stage={stage} index={index} entry={entry} />
      </Menu>
    </li>
  );
}

function PassPicker(): JSX.Element {
  const { passes, presets } = catalog;
  const face = (
    <>
      <Plus /> Pass
    </>
  );
  return (
    <Menu label="Add a pass or use a preset" class="button soft" face={face}>
      <h2 class="eyebrow">Add a pass</h2>
      {passes.map(({ name, summary }) => (
        <MenuItem
          key={name}
          title={<code>{name}</code>}
          summary={<Prose text={summary} />}
          onChoose={() => changePipeline([...doc.stages.value, { pass: name, options: {} }])}
        />
      ))}
      <h2 class="eyebrow">Or start from a preset</h2>
      {presets.map((preset) => (
        <MenuItem
          key={preset.id}
          title={<Prose text={preset.title} />}
          summary={<Prose text={preset.summary} />}
          onChoose={() => changePipeline(preset.stages)}
        />
      ))}
    </Menu>
  );
}
