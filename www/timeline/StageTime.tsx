import type { JSX } from "preact";
import { run } from "../state/results.ts";

/** Browsers blur their clocks, so a shorter time cannot be told from none. */
const SHORTEST_MILLISECONDS = 1;

/** How long the stage at this place in the pipeline took. */
export function StageTime({ stage }: { stage: number }): JSX.Element | null {
  const milliseconds = run.value?.stageMilliseconds[stage];
  if (milliseconds === undefined) return null;
  const amount =
    milliseconds < SHORTEST_MILLISECONDS ? `<${SHORTEST_MILLISECONDS}` : Math.round(milliseconds);
  return (
    <small
      class="stage-time"
      title="The time that the pass took in this browser, with the recording of its steps"
    >
      {` · ${amount} ms`}
    </small>
  );
}
