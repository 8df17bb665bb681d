// A slider for the option that tips a ledger. Each move runs the pipeline again.

import { RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { laboratory } from "../engine/laboratory.ts";
import type { SliderRange } from "../engine/types.ts";
import { withOption } from "../pipeline/edits.ts";
import { type Decision } from "../state/decisions.ts";
import { doc } from "../state/document.ts";
import { changePipeline } from "../state/history.ts";
import { catalog } from "../state/library.ts";
import { run } from "../state/results.ts";
import { visit } from "../state/visit.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { signed } from "../widgets/words.ts";
import { holdStill } from "./hold-still.ts";

/** Stepping past a ledger asks nothing. */
const PAUSE_MILLISECONDS = 100;

/** `place` is that of the ledger among the decision's. There is a slider only if the engine has seen it tip. */
export function OptionSlider({ decision, place }: { decision: Decision; place: number }): JSX.Element | null {
  const [range, setRange] = useState<SliderRange | null>(null);
  // The scale must not change under the pointer, or from one drag to the next, so only an edit renews it.
  const isTuned = range !== null && visit.tunedDecision.value === decision.key;
  const asked = isTuned ? undefined : run.value?.program;
  useEffect(() => {
    if (!asked) return undefined;
    let isWanted = true;
    const timer = setTimeout(() => {
      void laboratory
        .ask(asked, "sliderRange", decision.index, place)
        .catch(() => null)
        .then((found) => isWanted && setRange(found));
    }, PAUSE_MILLISECONDS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [asked]);
  return range && <Slider decision={decision} range={range} />;
}

function Slider({ decision, range }: { decision: Decision; range: SliderRange }): JSX.Element {
  const { option: name, least, most } = range;
  const option = catalog.passes
    .find((pass) => pass.name === decision.pass)
    ?.options.find((it) => it.name === name);
  const given = doc.stages.value[decision.stage]?.options[name];
  const value = Number(given ?? option?.default ?? 0);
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
