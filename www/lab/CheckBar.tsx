// Tests each step against the step before, and an input's @tgt against its @src, without being asked.

import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { laboratory } from "../engine/laboratory.ts";
import { problems, run, shownStep, step, summary } from "../state/results.ts";
import { Findings } from "./Findings.tsx";
import { liveQuery } from "../engine/live-query.ts";

const hasCheck = computed(() => step.value > 0 || run.value?.outline.hasRewrites === true);

const checking = liveQuery(
  () =>
    run.value && hasCheck.value
      ? { run: run.value, step: step.value, isSinceInput: summary.value !== null }
      : null,
  ({ run, step, isSinceInput }) => laboratory.ask(run.program, "check", step, isSinceInput),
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
  const isOwn = shownStep.value?.changesIr;
  if (reply.answer.findings.length === 0)
    return (
      <p class="soft">
        {isOwn ? "This step changes nothing that a call can reach." : "Nothing to test so far."}
      </p>
    );
  return (
    <>
      <h3 class="eyebrow">{isOwn ? "This step" : "All steps so far"}</h3>
      <Findings check={reply.answer} sides={["Before", "After"]} />
    </>
  );
}
