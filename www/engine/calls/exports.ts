import type { Stage } from "../types.ts";
import { optCommand } from "../wasm/stepopt.js";
import { playground } from "./playground.ts";

export const exportCalls = {
  optCommand: (stages: Stage[]) => optCommand(stages),
  moduleText: (step: number) => playground.moduleText(step),
  dot: (step: number, functions: string[]) => playground.dot(step, functions),
};
