// Tests each step that changes the IR against the step before, without being asked.

import type { JSX } from "preact";
import { laboratory } from "../engine/laboratory.ts";
import { currentStep, problems, run, step } from "../state/results.ts";
import { Findings } from "./Findings.tsx";
import { inquire } from "./inquiry.ts";

const checking = inquire(
  () => (run.value && currentStep.value?.changesIr ? { run: run.value, step: step.value } : null),
  ({ run, step }) => laboratory.check(run.program, step),
);

export function CheckBar(): JSX.Element | null {
  if (step.value === 0 || problems.value.length > 0) return null;
  return (
    <section class="check-bar" aria-label="Check" aria-busy={checking.isPending.value} tabIndex={0}>
      <Verdict />
    </section>
  );
}

function Verdict(): JSX.Element {
  const reply = checking.reply.value;
  if (!currentStep.value?.changesIr)
    return <p class="soft">This step changes nothing, so it needs no test.</p>;
  // The verdict on another step must not be read as this one's.
  if (!reply || checking.isPending.value) return <p class="soft testing">Testing this step…</p>;
  if (!reply.answer) return <p class="soft">This step could not be tested. {reply.failure}</p>;
  if (reply.answer.findings.length === 0)
    return <p class="soft">No function of the input reaches what this step changes, so it needs no test.</p>;
  return <Findings check={reply.answer} sides={["Before", "After"]} />;
}
