// What to run and on what, and what came of it.

import { batch } from "@preact/signals";
import { messageOf } from "../../package/message.ts";
import { laboratory } from "../engine/laboratory.ts";
import type { Counterexample, RunReport, RunRequest, TypedArguments } from "../engine/types.ts";
import { doc } from "../state/document.ts";
import { changeSource } from "../state/history.ts";
import { notify } from "../state/notices.ts";
import { person } from "../state/person.ts";
import { run, step } from "../state/results.ts";
import { liveQuery } from "../engine/live-query.ts";
import { openTask } from "../state/task.ts";
import { visit } from "../state/visit.ts";

/** So many instructions take no time to speak of. `long-run.ts` goes on from there. */
const FIRST_FUEL = 500_000;

export function runRequest(atStep: number): RunRequest {
  return {
    step: atStep,
    function: visit.functionToRun.value,
    typed: visit.typedArguments.value,
    input: visit.standardInput.value,
    fuel: null,
  };
}

export function typeArguments(entry: TypedArguments): void {
  visit.typedArguments.value = [
    entry,
    ...visit.typedArguments.value.filter((other) => other.function !== entry.function),
  ];
}

export function runCounterexample(label: string, example: Counterexample): void {
  batch(() => {
    visit.functionToRun.value = label.slice(1);
    typeArguments({
      function: visit.functionToRun.value,
      arguments: example.arguments,
      surroundings: example.surroundings,
    });
    if (!openTask.value) person.labMode.value ??= "run";
  });
}

export const measuring = liveQuery(
  () =>
    person.labMode.value === "run" && run.value
      ? { run: run.value, request: { ...runRequest(step.value), fuel: FIRST_FUEL } }
      : null,
  ({ run, request }) => laboratory.ask(run.program, "measure", request),
);

/** Puts what the engine makes of the text in its place, unless the user has typed on. Says whether it did. */
export async function rewriteSource(rewrite: (text: string) => Promise<string>): Promise<boolean> {
  const old = doc.source.value;
  try {
    const text = await rewrite(old);
    if (doc.source.value !== old) return false;
    changeSource(text);
    return true;
  } catch (error) {
    notify(messageOf(error));
    return false;
  }
}

export function writeProfile(report: RunReport): Promise<boolean> {
  return rewriteSource((text) =>
    laboratory.call("withProfile", text, { ...runRequest(0), function: report.function }),
  );
}
