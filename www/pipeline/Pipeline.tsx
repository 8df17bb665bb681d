import "./pipeline.css";

import { ChevronDown, ChevronRight, Plus, SlidersHorizontal } from "lucide-preact";
import { Fragment, type JSX } from "preact";
import type { Stage } from "../engine/types.ts";
import { doc } from "../state/document.ts";
import { changePipeline } from "../state/history.ts";
import { catalog, haveSamePasses } from "../state/library.ts";
import { currentStep } from "../state/results.ts";
import { Menu, MenuItem } from "../widgets/Menu.tsx";
import { Prose } from "../widgets/Prose.tsx";
import { parenthesesAround } from "./adaptors.ts";
import { moveStage } from "./edits.ts";
import { StageSettings } from "./StageSettings.tsx";

const DRAGGED_STAGE = "application/x-stepopt-stage";

/** More passes than this stand in a menu. */
export const MOST_CHIPS = 9;

export function Pipeline(): JSX.Element {
  const stages = doc.stages.value;
  const chips = (
    <ol>
      {stages.map((stage, index) => (
        <StageChip key={index} stage={stage} index={index} />
      ))}
    </ol>
  );
  return (
    <nav class="pipeline" aria-label="Pipeline">
      {stages.length <= MOST_CHIPS ? (
        chips
      ) : (
        <Menu label="The passes" class="chip" face={<LongPipelineFace stages={stages} />}>
          <div class="pipeline-tree">{chips}</div>
          <MenuItem title="Remove all" summary="Back brings them back." onChoose={() => changePipeline([])} />
        </Menu>
      )}
      <PassPicker />
    </nav>
  );
}

function LongPipelineFace({ stages }: { stages: Stage[] }): JSX.Element {
  // A preset may begin by removing `optnone`, which most programs do not need.
  const preset = catalog.presets.find((it) =>
    [0, 1].some((skipped) => haveSamePasses(it.stages.slice(skipped), stages)),
  );
  return (
    <span class="chip-face">
      {preset && `${preset.title} · `}
      {stages.length} passes <ChevronDown />
    </span>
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
      style={{ "--depth": stage.within?.length ?? 0 }}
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
