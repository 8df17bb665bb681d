import { Play, Square } from "lucide-preact";
import type { JSX } from "preact";
import type { Progress } from "../engine/types.ts";
import { grouped } from "../widgets/words.ts";
import { isStopped, toggleStopped } from "./long-run.ts";

export function RunProgress({ progress: { done, limit } }: { progress: Progress }): JSX.Element {
  return (
    <div class="run-progress">
      <label>
        <span role="status">
          <strong>{isStopped.value ? "Stopped at" : "Running:"}</strong> {grouped(done)} of at most{" "}
          {grouped(limit)} instructions
        </span>
        <progress value={done} max={limit} />
      </label>
      <button class="button outlined" onClick={toggleStopped}>
        {isStopped.value ? <Play /> : <Square />} {isStopped.value ? "Go on" : "Stop"}
      </button>
    </div>
  );
}
