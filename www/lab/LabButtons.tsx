import { Gauge, PencilLine } from "lucide-preact";
import type { JSX } from "preact";
import { toggleLabMode } from "../state/lab-mode.ts";
import { person } from "../state/person.ts";

export function LabButtons(): JSX.Element {
  return (
    <>
      <button
        class="button"
        aria-pressed={person.labMode.value === "run"}
        title="Run the input and this step, and count what each does (r)"
        onClick={() => toggleLabMode("run")}
      >
        <Gauge /> Run
      </button>
      <button
        class="button"
        aria-pressed={person.labMode.value === "attempt"}
        title="Try it yourself: edit a copy of the IR by hand, and have it tested (t)"
        onClick={() => toggleLabMode("attempt")}
      >
        <PencilLine /> Try it
      </button>
    </>
  );
}
