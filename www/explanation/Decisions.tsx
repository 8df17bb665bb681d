import "./decisions.css";

import { ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { DecisionEntry } from "../engine/types.ts";
import { type Run, shownFunction, step } from "../state/results.ts";
import { nextStop } from "../state/stepping.ts";
import { count } from "../widgets/words.ts";
import { DecisionCard } from "./DecisionCard.tsx";

const PAGE = 20;

interface Listed {
  /** Its place among all the decisions of the run. */
  index: number;
  pass: string;
  decision: DecisionEntry;
}

export function Decisions({ run }: { run: Run }): JSX.Element {
  const all = useMemo(
    () =>
      run.outline.stages
        .flatMap(({ pass, decisions }) => decisions.map((decision) => ({ pass, decision })))
        .sort((a, b) => a.decision.step - b.decision.step)
        .map((entry, index): Listed => ({ ...entry, index })),
    [run],
  );
  const here = all.filter(({ decision }) => decision.function === shownFunction.value);
  const elsewhere = all.filter(({ decision }) => decision.function !== shownFunction.value);

  // Where no pass did anything, the reasons are all that there is to tell.
  if (run.steps.length === 0) return <DueDecisions listed={[...here, ...elsewhere]} />;

  // The input leads with its decisions only where no step follows: otherwise the first step is the next click.
  const due = here.filter(({ decision }) =>
    step.value === 0 ? nextStop.value === undefined : decision.step === step.value,
  );
  return (
    <>
      <DueDecisions listed={due} />
      <FoldedDecisions
        title={elsewhere.length > 0 ? "Decisions in this function" : "All decisions"}
        listed={here}
      />
      <FoldedDecisions title="In other functions" listed={elsewhere} />
    </>
  );
}

/** The decisions about the program as it is on screen. */
function DueDecisions({ listed }: { listed: Listed[] }): JSX.Element | null {
  if (listed.length === 0) return null;
  const title = listed.every(({ decision }) => decision.verdict === "leftAlone")
    ? "Why not?"
    : "Decided here";
  return (
    <section class="decisions" aria-label={title}>
      <h3 class="eyebrow">{title}</h3>
      <DecisionList listed={listed} isDue />
    </section>
  );
}

function FoldedDecisions({ title, listed }: { title: string; listed: Listed[] }): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  if (listed.length === 0) return null;
  return (
    <section class="decisions" aria-label={title}>
      <button class="fold eyebrow" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <ChevronRight /> {title} · {listed.length}
      </button>
      {isOpen && <DecisionList listed={listed} isDue={false} />}
    </section>
  );
}

function DecisionList({ listed, isDue }: { listed: Listed[]; isDue: boolean }): JSX.Element {
  const [limit, setLimit] = useState(PAGE);
  return (
    <>
      {listed.slice(0, limit).map(({ index, pass, decision }, place) => (
        <DecisionCard
          key={index}
          pass={pass}
          decision={decision}
          isDue={isDue}
          isOpen={isDue && (place === 0 || decision.function === shownFunction.value)}
        />
      ))}
      {listed.length > limit && (
        <button class="button outlined" onClick={() => setLimit(limit + PAGE)}>
          {count(listed.length - limit, "more decision")}
        </button>
      )}
    </>
  );
}
