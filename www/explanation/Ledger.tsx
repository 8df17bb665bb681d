import "./ledger.css";

import { Check, ChevronRight, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { LedgerEntry, LedgerLine, Mention } from "../engine/types.ts";
import { hoverHandlers } from "../widgets/lights.ts";
import { Prose, withReadableNames } from "../widgets/Prose.tsx";
import { count, signed } from "../widgets/words.ts";

type OnPoint = (instruction: Mention) => void;

interface Props {
  ledger: LedgerEntry;
  /** Where a decision has several ledgers, each starts with its instructions folded. */
  isAlone: boolean;
  startsOpen: boolean;
  onPoint: OnPoint;
  children?: ComponentChildren;
}

const BOUNDS = { below: ["<", "≥", "Must be below"], atMost: ["≤", ">", "Must not exceed"] } as const;

/** In a lower window, as on most projectors, a list of instructions or a second ledger would push a total out of sight. */
export const isTall = matchMedia("(height >= 860px)");

export function Ledger({ ledger, isAlone, startsOpen, onPoint, children }: Props): JSX.Element {
  const { title, total, limit, isWithinLimit } = ledger;
  const [holds, fails, rule] = BOUNDS[limit.bound];
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <section class="ledger" aria-label={title} data-within={isWithinLimit}>
      <button
        class="ledger-head"
        aria-expanded={isOpen}
        title={ledger.basis}
        onClick={() => setOpen(!isOpen)}
      >
        <span>
          <Prose text={title} />
        </span>
        <span class="ledger-verdict">
          {isWithinLimit ? <Check aria-label="passes" /> : <X aria-label="fails" />}
          {signed(total)} {isWithinLimit ? holds : fails} {signed(limit.amount)}
        </span>
      </button>
      {isOpen && (
        <div class="ledger-body">
          <Terms
            rows={ledger.rows}
            startsListed={isAlone && limit.option !== null && isTall.matches}
            onPoint={onPoint}
          />
          {ledger.factors.map(({ label, factor }) => (
            <Line
              class="ledger-factor"
              amount={`× ${Number.isInteger(factor) ? factor : Number(factor.toPrecision(3))}`}
            >
              <Prose text={label} />
            </Line>
          ))}
          <Line class="ledger-total" amount={signed(total)}>
            Total
          </Line>
          <Line class="ledger-limit" amount={signed(limit.amount)}>
            {rule}: <Prose text={limit.label} />
          </Line>
          {limit.rows.length > 1 && (
            <div class="ledger-parts">
              <Terms rows={limit.rows} startsListed={false} onPoint={onPoint} />
            </div>
          )}
        </div>
      )}
      {children}
      {isOpen && isAlone && <p class="soft">{ledger.basis}</p>}
    </section>
  );
}

interface TermsProps {
  rows: LedgerLine[];
  startsListed: boolean;
  onPoint: OnPoint;
}

/** The instructions may be many, so they fold and scroll. Their sum, and the other terms, stay in sight. */
function Terms({ rows, startsListed, onPoint }: TermsProps): JSX.Element {
  const [isListed, setListed] = useState(startsListed);
  const listed = rows.flatMap(({ instruction, ...row }) => (instruction ? { ...row, instruction } : []));
  return (
    <>
      {listed.length > 0 && (
        <Line class="ledger-term" amount={signed(listed.reduce((sum, row) => sum + row.amount, 0))}>
          <button class="fold" aria-expanded={isListed} onClick={() => setListed(!isListed)}>
            <ChevronRight /> {count(listed.length, "instruction")}
          </button>
        </Line>
      )}
      {isListed && listed.length > 0 && (
        <div class="ledger-rows">
          {listed.map(({ label, instruction, amount }) => (
            <Line class="ledger-instruction" amount={signed(amount)}>
              <button
                title={label}
                onClick={() => onPoint(instruction)}
                {...hoverHandlers({ id: instruction.id ?? undefined })}
              >
                <code>{withReadableNames(instruction.text)}</code>
              </button>
            </Line>
          ))}
        </div>
      )}
      {rows.map(
        ({ label, instruction, amount }) =>
          instruction === null && (
            <Line class="ledger-term" amount={signed(amount)}>
              <Prose text={label} />
            </Line>
          ),
      )}
    </>
  );
}

function Line({
  class: kind,
  amount,
  children,
}: {
  class: string;
  amount: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`ledger-line ${kind}`}>
      <span>{children}</span>
      <span class="amount">{amount}</span>
    </div>
  );
}
