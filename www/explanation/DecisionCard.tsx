import { Ban, Check, ChevronDown } from "lucide-preact";
import type { JSX } from "preact";
import type { DecisionEntry } from "../engine/types.ts";
import { changePipeline } from "../state/history.ts";
import { shownFunction } from "../state/results.ts";
import { goToDecision } from "../state/stepping.ts";
import { stages } from "../state/workspace.ts";
import { Prose } from "../widgets/Prose.tsx";
import { Ledger } from "./Ledger.tsx";

interface Props {
  pass: string;
  decision: DecisionEntry;
  /** It was made at the step on screen. */
  isDue: boolean;
  isOpen: boolean;
}

export function DecisionCard({ pass, decision, isDue, isOpen }: Props): JSX.Element {
  const { subject, subjectKind, verdict, blame, remedy } = decision;
  const [ledger] = decision.ledgers;
  const isTransformed = verdict === "transformed";
  const isElsewhere = decision.function !== shownFunction.value;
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
            {isTransformed ? "Transformed" : "Left alone"}
            {stages.value.length > 1 && ` by ${pass}`}
            {isElsewhere && subjectKind !== "function" && ` in @${decision.function}`}
          </span>
        </span>
        {!isDue && decision.step > 0 && <small class="soft">step {decision.step}</small>}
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
          <button class="button remedy" onClick={() => changePipeline(remedy.stages)}>
            <span>
              <Prose text={remedy.label} />
            </span>
          </button>
        )}
        {(!isDue || isElsewhere) && (
          <button class="button outlined" onClick={() => goToDecision(decision, blame ?? subject)}>
            Go there
          </button>
        )}
      </p>
      {ledger && <Ledger ledger={ledger} onPoint={(mention) => goToDecision(decision, mention)} />}
    </details>
  );
}
