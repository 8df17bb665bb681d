import "./explanation.css";

import { ArrowRight } from "lucide-preact";
import type { JSX } from "preact";
import type { StepEntry } from "../engine/types.ts";
import { exercise, lesson } from "../lessons/lesson.ts";
import { Note, Notes } from "../lessons/Notes.tsx";
import { Prediction } from "../lessons/Prediction.tsx";
import { StepInside } from "../llvm/StepInside.tsx";
import {
  nextStop,
  shownStep,
  step,
  summary,
  picture,
  problems,
  readable,
  type Run,
  run,
} from "../state/results.ts";
import { hasCErrors } from "../state/compiling.ts";
import { canGoForward, goForward } from "../state/stepping.ts";
import { isLong } from "../state/stops.ts";
import { inNotation, Prose } from "../widgets/Prose.tsx";
import { CopyTable } from "./CopyTable.tsx";
import { Decisions } from "./Decisions.tsx";
import { Legend } from "./Legend.tsx";
import { opening } from "./opening.ts";
import { StateTable } from "./StateTable.tsx";
import { SummaryStory } from "./Summary.tsx";

export function ExplanationPanel(): JSX.Element {
  const shown = run.value;
  const entry = shownStep.value;
  return (
    <aside
      class="explanation"
      aria-label="Explanation"
      tabIndex={0}
      data-stale={problems.value.length > 0 || hasCErrors.value}
    >
      {shown && (
        <>
          <div class="story" aria-live="polite">
            <Story run={shown} />
          </div>
          {step.value > 0 && nextStop.value === undefined && <Exercise />}
          <Prediction />
          {entry?.table && <StateTable table={entry.table} />}
          {entry?.table && entry.table.columns.length > 1 && <CopyTable table={entry.table} />}
          {picture.value && <Legend drawing={picture.value.drawing} />}
          <Decisions key={shown.visitId} run={shown} />
        </>
      )}
    </aside>
  );
}

function Story({ run }: { run: Run }): JSX.Element {
  if (summary.value !== null) return <SummaryStory run={run} />;
  return shownStep.value ? <StepStory run={run} entry={shownStep.value} /> : <InputStory run={run} />;
}

function StepStory({ run, entry }: { run: Run; entry: StepEntry }): JSX.Element {
  return (
    <>
      <p class="eyebrow" title={`Its kind is ${entry.anchor.kind}`}>
        Step {entry.number} of {run.steps.length}
        {run.outline.stages.length > 1 && isLong(run) && ` · ${run.outline.stages[entry.anchor.stage]?.pass}`}
        {!entry.changesIr && <span class="soft"> · same code</span>}
      </p>
      <h2>
        <Prose text={entry.title} />
      </h2>
      <p class="story-text">
        <Prose text={entry.text} />
      </p>
      <Notes step={entry} />
      <StepInside run={run} entry={entry} />
      {run.outline.functions.length > 1 && (
        <p class="story-function soft">
          In <code title={entry.anchor.function}>{inNotation(`@${readable(entry.anchor.function)}`)}</code>
        </p>
      )}
    </>
  );
}

function Exercise(): JSX.Element | null {
  return exercise.value === "" ? null : <Note title="Try this" text={exercise.value} />;
}

function InputStory({ run }: { run: Run }): JSX.Element {
  const example = lesson.value;
  const { title, text } = opening(run);
  return (
    <>
      <p class="eyebrow">{run.lesson ? "Lesson" : example ? "Example" : "Input"}</p>
      <h2>
        <Prose text={title} />
      </h2>
      <p class="story-text">
        <Prose text={text} />
      </p>
      <Notes step={undefined} />
      {canGoForward.value && (
        <p class="start">
          <button class="button primary" onClick={goForward}>
            Take the first step <ArrowRight />
          </button>
          <span class="soft">
            or press <kbd>→</kbd>
          </span>
        </p>
      )}
      <Exercise />
      {example && (
        <p class="soft">You can edit the {example.c === null ? "IR" : "C"}, or paste your own over it.</p>
      )}
    </>
  );
}
