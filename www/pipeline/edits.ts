// The ways to change a pipeline. Back undoes each of them.

import type { OptionEntry, OptionValue, Stage } from "../engine/types.ts";
import { changePipeline } from "../state/history.ts";
import { stages } from "../state/workspace.ts";

export function moveStage(from: number, to: number): void {
  const stage = stages.value[from];
  if (stage && from !== to) changePipeline(stages.value.toSpliced(from, 1).toSpliced(to, 0, stage));
}

export function removeStage(index: number): void {
  changePipeline(stages.value.toSpliced(index, 1));
}

/** The pipeline with one option of one pass set, or without `value` left to its default. */
export function withOption(index: number, name: string, value: OptionValue | undefined): Stage[] {
  const stage = stages.value[index];
  if (!stage) return stages.value;
  const others = Object.fromEntries(Object.entries(stage.options).filter(([other]) => other !== name));
  return stages.value.with(index, {
    ...stage,
    options: value === undefined ? others : { ...others, [name]: value },
  });
}

/** An option at its default is left out, which keeps links short. */
export function setOption(index: number, option: OptionEntry, value: OptionValue): void {
  changePipeline(withOption(index, option.name, value === option.default ? undefined : value));
}
