import { Check, X } from "lucide-preact";
import type { JSX } from "preact";
import { person } from "../state/person.ts";
import { step } from "../state/results.ts";
import { visit } from "../state/visit.ts";
import { Prose } from "../widgets/Prose.tsx";
import { answer, type Feedback, question } from "./prediction.ts";

export function Prediction(): JSX.Element | null {
  if (!person.isPredicting.value) return null;
  const reply = question.isPending.value ? null : question.reply.value;
  const last = visit.feedback.value;
  const section = ({ currentTarget }: { currentTarget: Element }): HTMLElement | null =>
    currentTarget.closest("section");
  return (
    <section class="prediction" aria-label="Prediction" aria-live="polite" tabIndex={-1}>
      {last?.step === step.value && <Outcome feedback={last} />}
      {reply?.failure}
      {reply?.answer && (
        <>
          <p>
            <strong>Predict.</strong> <Prose text={reply.answer.text} />
          </p>
          <div class="choices">
            {reply.answer.choices.map((choice) => (
              <button
                key={choice.label}
                class="button outlined"
                onClick={(event) => {
                  // The button is about to go, and the keyboard must not lose its place.
                  section(event)?.focus();
                  answer(choice);
                }}
              >
                <span>
                  <Prose text={choice.label} />
                </span>
              </button>
            ))}
          </div>
        </>
      )}
    </section>
  );
}

function Outcome({ feedback: { pick, right } }: { feedback: Feedback }): JSX.Element {
  const mark = pick && (pick.isRight ? "added" : "removed");
  const verdict = pick && (pick.isRight ? "Right:" : "Not quite. It was:");
  return (
    <p class="outcome" data-mark={mark}>
      {pick && (pick.isRight ? <Check /> : <X />)}
      <span>
        <strong>{verdict ?? "It was:"}</strong> <Prose text={right.map(({ label }) => label).join(", ")} />
      </span>
    </p>
  );
}
