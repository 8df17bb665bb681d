import { Ban, Check, ChevronDown, Columns3 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { SubjectKind } from "../engine/types.ts";
import type { Decision } from "../state/decisions.ts";
import { scenesOf } from "../state/blocks.ts";
import { doc } from "../state/document.ts";
import { currentStep, picture, readable, run, shownFunction } from "../state/results.ts";
import { goToDecision, lineUp } from "../state/stepping.ts";
import { inNotation, Prose, withReadableNames } from "../widgets/Prose.tsx";
import { reasonInWords } from "./grouping.ts";
import { isTall, Ledger } from "./Ledger.tsx";
import { OptionSlider } from "./OptionSlider.tsx";
import { RemedyButton } from "./RemedyButton.tsx";

const SUBJECT_WORDS: Partial<Record<SubjectKind, string>> = { loop: "Loop ", region: "Region " };

interface Props {
  decision: Decision;
  /** It was made at the step on screen. */
  isDue: boolean;
  startsOpen: boolean;
  children: ComponentChildren;
}

export function DecisionCard({ decision, isDue, startsOpen, children }: Props): JSX.Element {
  const { subject, subjectKind, verdict, blame, ledgers } = decision;
  const [isOpen, setOpen] = useState(startsOpen);
  const isTransformed = verdict === "transformed";
  const isElsewhere = decision.function !== shownFunction.value;
  const drawn = scenesOf(picture.value?.drawing).flatMap(({ graphs }) =>
    graphs.map((graph) => graph.function),
  );
  const isInSight = isDue && (!isElsewhere || drawn.includes(decision.function));
  const repeatsTheStep = isDue && decision.text === currentStep.value?.text;
  const allPass = ledgers.every(({ isWithinLimit }) => isWithinLimit);
  const sentence = !repeatsTheStep && (
    <p>
      <Prose text={decision.text} />
    </p>
  );
  return (
    <details
      class="decision"
      data-verdict={verdict}
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        {isTransformed ? <Check /> : <Ban />}
        <span>
          <strong title={subject.text}>
            {SUBJECT_WORDS[subjectKind]}
            <code>
              {withReadableNames(subjectKind === "function" ? inNotation(subject.text) : subject.text)}
            </code>
          </strong>
          <span class="soft">
            {isTransformed ? "Transformed" : `Left alone: ${reasonInWords(decision.reason)}`}
            {doc.stages.value.length > 1 && ` · ${decision.pass}`}
            {isElsewhere &&
              subjectKind !== "function" &&
              ` · in ${inNotation(`@${readable(decision.function)}`)}`}
            {subjectKind === "instruction" &&
              subject.cLines?.length === 1 &&
              ` · line ${String(subject.cLines[0])}`}
          </span>
        </span>
        {!isDue && decision.step > 0 && <small class="soft">step {decision.step}</small>}
        <ChevronDown />
      </summary>
      {ledgers.length === 0 && sentence}
      {blame && ledgers.length === 0 && (
        <button class="blame" title="Show this instruction" onClick={() => goToDecision(decision, blame)}>
          <code>{withReadableNames(blame.text)}</code>
        </button>
      )}
      {isOpen &&
        ledgers.map((ledger, place) => (
          <Ledger
            key={place}
            ledger={ledger}
            isAlone={ledgers.length === 1}
            startsOpen={!ledger.isWithinLimit || (allPass && (place === 0 || isTall.matches))}
            onPoint={(mention) => goToDecision(decision, mention)}
          >
            {isDue && ledger.limit.option !== null && <OptionSlider decision={decision} place={place} />}
          </Ledger>
        ))}
      {ledgers.length > 0 && sentence}
      <p class="decision-actions">
        {isOpen && !isTransformed && (
          <RemedyButton
            decision={decision}
            isLed={isDue && decision.stage === run.value?.outline.idleStage}
          />
        )}
        {decision.isAligned && (
          <button class="button outlined" onClick={() => lineUp(decision)}>
            <Columns3 /> Line up
          </button>
        )}
        {!isInSight && (
          <button class="button outlined" onClick={() => goToDecision(decision, blame ?? subject)}>
            Go there
          </button>
        )}
      </p>
      {isOpen && children}
    </details>
  );
}
