import "./pipeline.css";

import { ChevronRight, Plus, SlidersHorizontal } from "lucide-preact";
import { Fragment, type JSX } from "preact";
import type { Stage } from "../engine/types.ts";
import { doc } from "../state/document.ts";
import { changePipeline } from "../state/history.ts";
import { catalog } from "../state/library.ts";
import { currentStep } from "../state/results.ts";
import { Menu, MenuItem } from "../widgets/Menu.tsx";
import { Prose } from "../widgets/Prose.tsx";
import { parenthesesAround } from "./adaptors.ts";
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
  const { opening, closing } = parenthesesAround(doc.stages.value, index);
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
      {opening && <span class="adaptor">{opening}</span>}
      <Menu label={stage.pass} class="chip" face={face}>
        <StageSettings stage={stage} index={index} entry={entry} />
      </Menu>
      {closing && <span class="adaptor">{closing}</span>}
    </li>
  );
}

function PassPicker(): JSX.Element {
  const { passes, presets } = catalog;
  const face = (
    <>
      <Plus /> <span class="optional">Pass</span>
    </>
  );
  return (
    <Menu label="Add a pass or use a preset" class="button soft" face={face}>
      {[...new Set(passes.map(({ topic }) => topic))].map((topic) => (
        <Fragment key={topic}>
          <h2 class="eyebrow">{topic}</h2>
          {passes
            .filter((pass) => pass.topic === topic)
            .map(({ name, summary }) => (
              <MenuItem
                key={name}
                title={<code>{name}</code>}
                summary={<Prose text={summary} />}
                onChoose={() => changePipeline([...doc.stages.value, { pass: name, options: {} }])}
              />
            ))}
        </Fragment>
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
