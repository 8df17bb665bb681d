// A slider for the option that tips a ledger. Each move runs the pipeline again.

import { RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LedgerEntry } from "../engine/types.ts";
import { withOption } from "../pipeline/edits.ts";
import { type Decision } from "../state/decisions.ts";
import { doc } from "../state/document.ts";
import { changePipeline } from "../state/history.ts";
import { catalog } from "../state/library.ts";
import { visit } from "../state/visit.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { signed } from "../widgets/words.ts";
import { holdStill } from "./hold-still.ts";

/** Options have 32 bits. */
const LARGEST = 2 ** 31 - 1;

/** Well past the point where the verdict flips, whether the option moves the limit or is a term of the total. */
function rangeFor({ total, limit, factors }: LedgerEntry, value: number): [number, number] {
  const weight = factors.reduce((product, { factor }) => product * factor, 1);
  const distance = Math.abs(limit.amount - total) / (weight > 0 && weight < 1 ? weight : 1);
  const reach = Math.min(
    LARGEST,
    Math.ceil(1.5 * Math.max(10, Math.abs(value) + (total > limit.amount ? distance : 0), distance)),
  );
  return [Math.min(value, total) < 0 ? -reach : 0, reach];
}

interface Props {
  decision: Decision;
  ledger: LedgerEntry;
  name: string;
}

export function OptionSlider({ decision, ledger, name }: Props): JSX.Element {
  const option = catalog.passes
    .find((pass) => pass.name === decision.pass)
    ?.options.find((it) => it.name === name);
  const given = doc.stages.value[decision.stage]?.options[name];
  const value = Number(given ?? option?.default ?? 0);
  // The scale must not change under the pointer.
  const [[least, most]] = useState(() => rangeFor(ledger, value));
  const [hasMoved, setMoved] = useState(false);
  const isTuning = hasMoved && visit.tunedDecision.value === decision.key;

  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => (isTuning && input.current ? holdStill(input.current) : undefined), [isTuning]);

  // However long a drag is, or a key is held, it makes one entry in the history.
  const isMidMove = useRef(false);

  const set = (wanted: number | undefined, continuesMove = false): void => {
    const changed = withOption(decision.stage, name, wanted);
    if (continuesMove) doc.stages.value = changed;
    else changePipeline(changed);
    visit.tunedDecision.value = decision.key;
    setMoved(true);
  };
  return (
    <div class="option-slider" title={option?.help}>
      <code>{name}</code>
      <output>{signed(value)}</output>
      <input
        ref={input}
        type="range"
        aria-label={`Slide ${name}`}
        min={Math.min(least, value)}
        max={Math.max(most, value)}
        value={value}
        onPointerDown={() => (isMidMove.current = false)}
        onKeyDown={({ repeat }) => (isMidMove.current = repeat && isTuning)}
        onInput={({ currentTarget }) => {
          set(currentTarget.valueAsNumber, isMidMove.current);
          isMidMove.current = true;
        }}
        onChange={() => (isMidMove.current = false)}
      />
      <IconButton
        icon={RotateCcw}
        label={`Reset ${name}`}
        disabled={given === undefined}
        onClick={() => set(undefined)}
      />
    </div>
  );
}
