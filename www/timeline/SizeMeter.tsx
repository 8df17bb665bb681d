import type { JSX } from "preact";
import { currentStep, run } from "../state/results.ts";

/** How many instructions the module has before the run, after it, and at this step. */
export function SizeMeter(): JSX.Element | null {
  const before = run.value?.outline.inputSize;
  const after = run.value?.steps.at(-1)?.size;
  if (before === undefined || after === undefined) return null;
  const [first, last, now] = [before, after, currentStep.value?.size ?? before].map((size) =>
    size.toLocaleString("en"),
  );
  return (
    <p class="size-meter" title="The module's instructions before and after the run, and at this step">
      <strong>
        {first} → {last}
      </strong>
      <small class="soft">instructions, now {now}</small>
    </p>
  );
}
