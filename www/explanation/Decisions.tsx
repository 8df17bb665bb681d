import "./decisions.css";

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { type Decision } from "../state/decisions.ts";
import { nextStop, currentStep, type Run, shownFunction, step, summary } from "../state/results.ts";
import { furthestStep } from "../state/stepping.ts";
import { visit } from "../state/visit.ts";
import { Fold } from "../widgets/Fold.tsx";
import { grouped } from "../widgets/words.ts";
import { DecisionList } from "./DecisionList.tsx";
import { rankOf } from "./grouping.ts";
import { LeadingRemedy } from "./RemedyButton.tsx";

export function Decisions({ run }: { run: Run }): JSX.Element {
  const last = furthestStep.value;
  const all = useMemo(() => run.decisions.filter((it) => it.under === null && it.step <= last), [run, last]);
  const { idleStage } = run.outline;
  const isAtAnEnd = step.value === 0 || step.value === run.steps.length;
  const isHere = (decision: Decision): boolean =>
    decision.function === shownFunction.value ||
    (currentStep.value?.functions.includes(decision.function) ?? false);
  const isDue = (decision: Decision): boolean => {
    // Where no pass did anything, the reasons are all that there is to tell.
    if (run.steps.length === 0 || decision.key === visit.tunedDecision.value) return true;
    // The same holds where only the passes that prepare did something, or an attempt was given up.
    if (isAtAnEnd && decision.stage === idleStage && decision.verdict === "leftAlone") return true;
    // A summary stands for several steps, and is no place for the decisions of the last of them.
    if (summary.value !== null) return false;
    // Inside LLVM's pass, one of ours that took no step has only its reasons to show.
    if (run.outline.log?.inside && run.steps.length === 1) return true;
    // The input leads with its decisions only where no step follows: otherwise the first step is the next click.
    if (step.value === 0 && decision.ledgers.length === 0)
      return nextStop.value === undefined && isHere(decision);
    return (
      decision.step === step.value &&
      (decision.function === shownFunction.value || (step.value > 0 && rankOf(decision) < 2))
    );
  };
  // A later pass that finds nothing to do decides at the same step, and says nothing about that step.
  const isOfIdleLaterPass = (decision: Decision): boolean =>
    step.value > 0 &&
    rankOf(decision) === 2 &&
    decision.stage !== currentStep.value?.anchor.stage &&
    decision.stage !== idleStage;
  const atThisStep = all.filter(isDue).sort((a, b) => Number(isHere(b)) - Number(isHere(a)));
  const leftovers = atThisStep.filter((decision) => isLeftover(decision, all) || isOfIdleLaterPass(decision));
  const due = atThisStep.filter((decision) => !leftovers.includes(decision));
  // At a step that weighs one thing, the ledger is what there is to see.
  const isWeighing = step.value > 0 && (due[0]?.ledgers.length ?? 0) > 0;
  const culprit = due.find(({ stage, blame }) => stage === idleStage && blame)?.blame;
  useEffect(() => {
    if (culprit?.function === shownFunction.value && visit.pointedAt.value === null)
      visit.pointedAt.value = culprit?.id ?? null;
  }, [culprit, visit.pointedAt.value]);
  const title = due.every(({ verdict }) => verdict === "leftAlone") ? "Why not?" : "Decided here";
  const here = all.filter(isHere);
  const elsewhere = all.filter((decision) => !isHere(decision));
  const hereTitle =
    (currentStep.value?.functions.length ?? 1) > 1 ? "In these functions" : "In this function";
  return (
    <>
      {due.length > 0 && (
        <section class="decisions" aria-label={title} data-weighing={isWeighing || undefined}>
          <h3 class="eyebrow">{title}</h3>
          {due.some(({ stage }) => stage === idleStage) && <LeadingRemedy />}
          <DecisionList decisions={due} isDue />
        </section>
      )}
      {run.steps.length > 0 && (
        <>
          <Others title="Why the pass stops here" decisions={leftovers} />
          {elsewhere.length > 0 && <Others title={hereTitle} decisions={here} />}
          <Others title="All decisions" decisions={all} />
        </>
      )}
    </>
  );
}

/**
 * A pass looks again at what it has transformed, and finds nothing more to do. That is no failure, so it must not
 * stand beside the result as one.
 */
function isLeftover(decision: Decision, all: Decision[]): boolean {
  const { stage, index, subjectKind } = decision;
  const isEarlierSuccess = (other: Decision): boolean =>
    other.verdict === "transformed" &&
    other.stage === stage &&
    other.function === decision.function &&
    other.index < index;
  return rankOf(decision) === 2 && subjectKind !== "instruction" && all.some(isEarlierSuccess);
}

function Others({ title, decisions }: { title: string; decisions: Decision[] }): JSX.Element | null {
  if (decisions.length === 0) return null;
  return (
    <section class="decisions others" aria-label={title}>
      <Fold class="eyebrow" title={`${title} · ${grouped(decisions.length)}`}>
        <DecisionList decisions={decisions} isDue={false} />
      </Fold>
    </section>
  );
}
