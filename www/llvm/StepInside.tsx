import { LogIn } from "lucide-preact";
import type { JSX } from "preact";
import type { StepEntry } from "../engine/types.ts";
import { stepInside } from "../state/history.ts";
import type { Run } from "../state/results.ts";

/** On a pass of LLVM's that we have too, offers to run ours on the same input. */
export function StepInside({ run, entry }: { run: Run; entry: StepEntry }): JSX.Element | null {
  const { log } = run.outline;
  const ours = log && !log.inside && log.ourPasses[entry.number - 1];
  if (!ours) return null;
  return (
    <p class="start">
      <button class="button outlined" onClick={() => stepInside(entry.number)}>
        <LogIn /> Step inside <code>{ours}</code>
      </button>
    </p>
  );
}
