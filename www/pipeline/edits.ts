// The ways to change a pipeline. Back undoes each of them.

import type { OptionEntry, OptionValue } from "../engine/types.ts";
import { changePipeline } from "../state/history.ts";
import { stages } from "../state/workspace.ts";

export function moveStage(from: number, to: number): void {
  const stage = stages.value[from];
  if (stage && from !== to) changePipeline(stages.value.toSpliced(from, 1).toSpliced(to, 0, stage));
}

export function removeStage(index: number): void {
  changePipeline(stages.value.toSpliced(index, 1));
}

/** An option at its default is left out, which keeps links short. */
export function setOption(index: number, option: OptionEntry, value: OptionValue): void {
  const stage = stages.value[index];
  if (!stage) return;
  const others = Object.fromEntries(Object.entries(stage.options).filter(([name]) => name !== option.name));
  const options = value === option.default ? others : { ...others, [option.name]: value };
  changePipeline(stages.value.with(index, { ...stage, options }));
}
