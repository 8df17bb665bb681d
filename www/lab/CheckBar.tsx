// Tests each step against the step before, and an input's @tgt against its @src, without being asked.

import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { laboratory } from "../engine/laboratory.ts";
import { currentStep, problems, run, step } from "../state/results.ts";
import { Findings } from "./Findings.tsx";
import { liveQuery } from "../engine/live-query.ts";

const hasCheck = computed(() => step.value > 0 || run.value?.outline.hasRewrites === true);

const checking = liveQuery(
  () => (run.value && hasCheck.value ? { run: run.value, step: step.value } : null),
  ({ run, step }) => laboratory.ask(run.program, "check", step),
);

export function CheckBar(): JSX.Element | null {
  if (!hasCheck.value || problems.value.length > 0) return null;
  return (
    <section class="check-bar" aria-label="Check" aria-busy={checking.isPending.value} tabIndex={0}>
      <Verdict />
    </section>
  );
}

function Verdict(): JSX.Element {
  const reply = checking.reply.value;
  // The verdict on another step must not be read as this one's.
  if (!reply || checking.isPending.value) return <p class="soft testing">Testing…</p>;
  if (!reply.answer) return <p class="soft">This step could not be tested. {reply.failure}</p>;
  if (step.value === 0)
    return (
      <>
        <h3 class="eyebrow">The target against the source</h3>
        <Findings check={reply.answer} sides={["Source", "Target"]} />
      </>
    );
  const isOwn = currentStep.value?.changesIr;
  if (reply.answer.findings.length === 0)
    return <p class="soft">{isOwn ? "Nothing calls what this step changes." : "Nothing to test so far."}</p>;
  return (
    <>
      <h3 class="eyebrow">{isOwn ? "This step" : "All steps so far"}</h3>
      <Findings check={reply.answer} sides={["Before", "After"]} />
    </>
  );
}
