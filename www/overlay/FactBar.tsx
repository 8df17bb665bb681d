// The strip under a fixed point, which says why the chosen fact holds or does not.

import { X } from "lucide-preact";
import type { JSX } from "preact";
import { findings } from "../state/blocks.ts";
import { visit } from "../state/visit.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { Prose } from "../widgets/Prose.tsx";

export function FactBar(): JSX.Element | null {
  if (!findings.value?.hasFactsToAsk) return null;
  const { answer } = findings.value;
  const chosen = visit.chosenFact.value;
  return (
    <div class="overlay-bar" role="group" aria-label="Why a fact holds">
      <p class="overlay-words" aria-live="polite">
        <Prose text={answer?.text ?? "Click a fact, or `in` or `out`, to see a path that explains it."} />
      </p>
      {answer && chosen && (
        <>
          <p class="fact-offers">
            {answer.offers.map(({ name, holds }, fact) => (
              <button
                key={fact}
                class="button outlined"
                aria-pressed={fact === chosen.fact}
                title={holds ? "Why is it in the set?" : "Why is it not in the set?"}
                onClick={() => (visit.chosenFact.value = { ...chosen, fact })}
              >
                {holds ? <code>{name}</code> : <s>{name}</s>}
              </button>
            ))}
          </p>
          <IconButton icon={X} label="Remove the path" onClick={() => (visit.chosenFact.value = null)} />
        </>
      )}
    </div>
  );
}
