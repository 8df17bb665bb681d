import { Ban, Check, ChevronDown } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { DecisionEntry } from "../engine/types.ts";
import { changePipeline } from "../state/history.ts";
import { type Run, run as shownRun, shownFunction, step } from "../state/results.ts";
import { goToDecision, nextStop } from "../state/stepping.ts";
import { Prose } from "../widgets/Prose.tsx";
import { count } from "../widgets/words.ts";
import { Ledger } from "./Ledger.tsx";

const PAGE = 30;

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
        .map((entry, index): Listed => ({ ...entry, index })),
    [run],
  );
  const name = shownFunction.value;
  const here = all.filter(({ decision }) => decision.function === name);
  const elsewhere = all.filter(({ decision }) => decision.function !== name);
  // The input leads with its decisions only where no step follows: otherwise the first step is the next click.
  const isDue = ({ decision }: Listed): boolean =>
    step.value === 0 ? nextStop.value === undefined : decision.step === step.value;
  const due = here.filter(isDue);
  const isAllRefusals = due.every(({ decision }) => decision.verdict === "leftAlone");
  return (
    <div key={`${run.opening} ${name ?? ""}`}>
      <DecisionList title={isAllRefusals ? "Why not?" : "Decided here"} listed={due} isOpen />
      <DecisionList
        title={due.length > 0 ? "Other decisions" : "Decisions"}
        listed={here.filter((entry) => !isDue(entry))}
      />
      <DecisionList
        title="In other functions"
        listed={elsewhere}
        firstPage={elsewhere.length > 5 ? 0 : PAGE}
        namesFunction
      />
    </div>
  );
}

interface ListProps {
  title: string;
  listed: Listed[];
  isOpen?: boolean;
  firstPage?: number;
  namesFunction?: boolean;
}

function DecisionList({
  title,
  listed,
  isOpen,
  firstPage = PAGE,
  namesFunction,
}: ListProps): JSX.Element | null {
  const [morePages, setMorePages] = useState(0);
  if (listed.length === 0) return null;
  const limit = firstPage + morePages * PAGE;
  return (
    <section class="decisions" aria-label={title}>
      <h3 class="eyebrow">{title}</h3>
      {listed.slice(0, limit).map((entry) => (
        <Decision key={entry.index} {...entry} isOpen={isOpen} namesFunction={namesFunction} />
      ))}
      {listed.length > limit && (
        <button class="button outlined" onClick={() => setMorePages(morePages + 1)}>
          {count(listed.length - limit, "more decision")} <ChevronDown />
        </button>
      )}
    </section>
  );
}

function Decision({
  pass,
  decision,
  isOpen,
  namesFunction,
}: Listed & Pick<ListProps, "isOpen" | "namesFunction">): JSX.Element {
  const { subject, subjectKind, verdict, blame, ledger, remedy } = decision;
  const isTransformed = verdict === "transformed";
  return (
    <details class="decision" data-verdict={verdict} open={isOpen}>
      <summary>
        {isTransformed ? <Check /> : <Ban />}
        <span>
          <strong>
            {subjectKind === "loop" && "Loop "}
            <code>{subject.text}</code>
          </strong>
          <span class="soft">
            {isTransformed ? "Changed" : "Left alone"}
            {shownRun.value?.outline.stages.length !== 1 && ` by ${pass}`}
            {namesFunction && subjectKind !== "function" && ` in @${decision.function}`}
          </span>
        </span>
        {!isOpen && decision.step > 0 && <small class="soft">step {decision.step}</small>}
        <ChevronDown />
      </summary>
      <p>
        <Prose text={decision.text} />
      </p>
      {blame && !ledger && (
        <button class="blame" title="Show this instruction" onClick={() => goToDecision(decision, blame)}>
          <code>{blame.text}</code>
        </button>
      )}
      <p class="decision-actions">
        {remedy && (
          <button class="button primary" onClick={() => changePipeline(remedy.stages)}>
            <span>
              <Prose text={remedy.label} />
            </span>
          </button>
        )}
        {!isOpen && (
          <button class="button outlined" onClick={() => goToDecision(decision, subject)}>
            Go there
          </button>
        )}
      </p>
      {ledger && <Ledger ledger={ledger} onPoint={(mention) => goToDecision(decision, mention)} />}
    </details>
  );
}
