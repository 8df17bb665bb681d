import { Check, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { person } from "../state/person.ts";
import { step } from "../state/results.ts";
import { visit } from "../state/visit.ts";
import { Prose } from "../widgets/Prose.tsx";
import { answer, type Choice, type Feedback, question, type Question } from "./prediction.ts";

export function Prediction(): JSX.Element | null {
  if (!person.isPredicting.value) return null;
  const reply = question.isPending.value ? null : question.reply.value;
  const last = visit.feedback.value;
  return (
    <section class="prediction" aria-label="Prediction" aria-live="polite" tabIndex={-1}>
      {last?.step === step.value && <Outcome feedback={last} />}
      {reply?.failure}
      {reply?.answer && reply.answer.choices.length > 0 && (
        <Choices key={reply.answer.step} {...reply.answer} />
      )}
    </section>
  );
}

function Choices({ text, choices, wantsAll }: Question): JSX.Element {
  const [picked, setPicked] = useState<number[]>([]);
  const toggle = (place: number): void =>
    setPicked(picked.includes(place) ? picked.filter((other) => other !== place) : [...picked, place]);
  const submit = (button: Element, places: number[]): void => {
    // The button is about to go, and the keyboard must not lose its place.
    button.closest("section")?.focus();
    answer(choices.filter((_, place) => places.includes(place)));
  };
  return (
    <>
      <p>
        <strong>Predict.</strong> <Prose text={text} />
      </p>
      <div class="choices">
        {choices.map(({ label }, place) => (
          <button
            key={place}
            class="button outlined"
            aria-pressed={wantsAll ? picked.includes(place) : undefined}
            onClick={({ currentTarget }) => (wantsAll ? toggle(place) : submit(currentTarget, [place]))}
          >
            <span>
              <Prose text={label} />
            </span>
          </button>
        ))}
        {wantsAll && (
          <button class="button primary" onClick={({ currentTarget }) => submit(currentTarget, picked)}>
            {picked.length === 0 ? "None of them" : "That is all"}
          </button>
        )}
      </div>
    </>
  );
}

function Labels({ choices }: { choices: Choice[] }): JSX.Element {
  return <Prose text={choices.map(({ label }) => label).join(", ") || "none"} />;
}

/** The step's own sentence stands above this, and gives the reason. */
function Outcome({ feedback: { picks, right, isRight } }: { feedback: Feedback }): JSX.Element {
  const mark = picks && (isRight ? "added" : "removed");
  return (
    <p class="outcome" data-mark={mark}>
      {picks && (isRight ? <Check /> : <X />)}
      <span>
        {picks && !isRight && (
          <>
            <strong>Not quite. You said:</strong> <Labels choices={picks} />.{" "}
          </>
        )}
        <strong>{isRight ? "Right:" : "It was:"}</strong> <Labels choices={right} />
      </span>
    </p>
  );
}
