import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Decision } from "../state/decisions.ts";
import { visit } from "../state/visit.ts";
import { Fold } from "../widgets/Fold.tsx";
import { count, grouped } from "../widgets/words.ts";
import { DecisionCard } from "./DecisionCard.tsx";
import { entriesOf, type Entry, reasonInWords } from "./grouping.ts";

const PAGE = 12;

interface Props {
  decisions: Decision[];
  /** They were made at the step on screen. */
  isDue: boolean;
  /** They all have one reason, and the user has asked to see them. */
  isCrowd?: boolean;
}

export function DecisionList({ decisions, isDue, isCrowd = false }: Props): JSX.Element {
  const [limit, setLimit] = useState(PAGE);
  const isTuned = (decision: Decision): boolean => decision.key === visit.tunedDecision.value;
  const staysSingle = (decision: Decision): boolean =>
    isCrowd ||
    (isDue &&
      (decision === decisions[0] ||
        isTuned(decision) ||
        (decision.ledgers.length > 0 && decisions.length <= PAGE)));
  const entries = entriesOf(decisions, staysSingle);
  const singles = entries.flatMap((entry) => ("decision" in entry ? entry.decision : []));
  const shown = singles.filter((decision, place) => place < limit || isTuned(decision));
  return (
    <div class="decision-list">
      {/* CSS puts the cards in order: moving an element would end a drag of its slider. */}
      {shown
        .map((decision, place) => ({ decision, place }))
        .sort((a, b) => a.decision.index - b.decision.index)
        .map(({ decision, place }) => (
          <div key={decision.key} style={{ order: place - shown.length }}>
            <DecisionCard
              decision={decision}
              isDue={isDue}
              startsOpen={isDue && !isCrowd && (place === 0 || shown.length <= 2)}
            >
              {decision.footnotes.length > 0 && (
                <Fold class="soft" title={count(decision.footnotes.length, "related decision")}>
                  <DecisionList decisions={decision.footnotes} isDue={false} />
                </Fold>
              )}
            </DecisionCard>
          </div>
        ))}
      {singles.length > shown.length && (
        <button class="button outlined" onClick={() => setLimit(limit + 4 * PAGE)}>
          {count(singles.length - shown.length, "more decision")}
        </button>
      )}
      {entries.map(
        (entry) =>
          "crowd" in entry && <Crowd key={`${entry.crowd[0].stage} ${entry.crowd[0].reason}`} {...entry} />,
      )}
    </div>
  );
}

function Crowd({ crowd }: Extract<Entry, { crowd: unknown }>): JSX.Element {
  const [{ reason, pass }] = crowd;
  const title = (
    <>
      <span title={`${pass}: ${reason}`}>{reasonInWords(reason)}</span>
      <span class="soft">{grouped(crowd.length)} left alone</span>
    </>
  );
  return (
    <Fold class="crowd" title={title}>
      <DecisionList decisions={crowd} isDue={false} isCrowd />
    </Fold>
  );
}
