// What to run and on what, and what came of it.

import { batch, effect, signal } from "@preact/signals";
import { messageOf } from "../engine/connection.ts";
import { laboratory } from "../engine/laboratory.ts";
import type { Counterexample, RunReport, RunRequest, TypedArguments } from "../engine/types.ts";
import { changeSource } from "../state/history.ts";
import { labMode } from "../state/lab-mode.ts";
import { notify } from "../state/notices.ts";
import { laidCounts } from "../state/overlay.ts";
import { run, step } from "../state/results.ts";
import { opening, source } from "../state/workspace.ts";
import { inquire } from "../engine/inquiry.ts";

/** Without one, the engine chooses. */
export const functionToRun = signal<string | null>(null);
export const typed = signal<TypedArguments[]>([]);
export const laysCounts = signal(true);

opening.subscribe(() =>
  batch(() => {
    functionToRun.value = null;
    typed.value = [];
  }),
);

export function runRequest(atStep: number): RunRequest {
  return { step: atStep, function: functionToRun.value, typed: typed.value };
}

export function typeArguments(entry: TypedArguments): void {
  typed.value = [entry, ...typed.value.filter((other) => other.function !== entry.function)];
}

export function runCounterexample(label: string, example: Counterexample): void {
  batch(() => {
    functionToRun.value = label.slice(1);
    typeArguments({
      function: functionToRun.value,
      arguments: example.arguments,
      surroundings: example.surroundings,
    });
    labMode.value ??= "run";
  });
}

export const measuring = inquire(
  () => (labMode.value === "run" && run.value ? { run: run.value, request: runRequest(step.value) } : null),
  ({ run, request }) => laboratory.measure(run.program, request),
);

// Ids hold within a run. From step to step the old counts stay until the new ones come, so that the
// picture is laid out only once.
effect(() => {
  const reply = measuring.reply.value;
  const holds = laysCounts.value && reply?.question.run === run.value;
  laidCounts.value = (holds ? reply.answer?.counts : null) ?? null;
});

/** Puts what the engine makes of the text in its place, unless the user has typed on. Says whether it did. */
export async function rewriteSource(rewrite: (text: string) => Promise<string>): Promise<boolean> {
  const old = source.value;
  try {
    const text = await rewrite(old);
    if (source.value !== old) return false;
    changeSource(text);
    return true;
  } catch (error) {
    notify(messageOf(error));
    return false;
  }
}

export function writeProfile(report: RunReport): Promise<boolean> {
  return rewriteSource((text) =>
    laboratory.withProfile(text, { ...runRequest(0), function: report.function }),
  );
}
