// The ways to change a pipeline. Back undoes each of them.

import type { OptionEntry, OptionValue, Stage } from "../engine/types.ts";
import { doc } from "../state/document.ts";
import { changePipeline } from "../state/history.ts";

export function moveStage(from: number, to: number): void {
  const stage = doc.stages.value[from];
  if (stage && from !== to) changePipeline(doc.stages.value.toSpliced(from, 1).toSpliced(to, 0, stage));
}

export function removeStage(index: number): void {
  changePipeline(doc.stages.value.toSpliced(index, 1));
}

/** The pipeline with one option of one pass set, or without `value` left to its default. */
export function withOption(index: number, name: string, value: OptionValue | undefined): Stage[] {
  const stage = doc.stages.value[index];
  if (!stage) return doc.stages.value;
  const others = Object.fromEntries(Object.entries(stage.options).filter(([other]) => other !== name));
  return doc.stages.value.with(index, {
    ...stage,
    options: value === undefined ? others : { ...others, [name]: value },
  });
}

/** An option at its default is left out, which keeps links short. */
export function setOption(index: number, option: OptionEntry, value: OptionValue): void {
  changePipeline(withOption(index, option.name, value === option.default ? undefined : value));
}
