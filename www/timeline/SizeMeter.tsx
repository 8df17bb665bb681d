import type { JSX } from "preact";
import { run } from "../state/results.ts";
import { grouped } from "../widgets/words.ts";

/** The module's size before and after the run. */
export function SizeMeter(): JSX.Element | null {
  if (!run.value || run.value.steps.length === 0) return null;
  const { sizeBefore, sizeAfter } = run.value.outline;
  const change = (measure: keyof typeof sizeBefore): string =>
    [sizeBefore, sizeAfter].map((size) => grouped(size[measure])).join(" → ");
  return (
    <dl
      class="size-meter"
      title="The module before and after the run. Code size is by the target's costs, in which a call weighs more than an addition."
    >
      <dt class="soft">code size</dt>
      <dd>{change("codeSize")}</dd>
      <dt class="soft">instructions</dt>
      <dd>{change("instructions")}</dd>
    </dl>
  );
}
