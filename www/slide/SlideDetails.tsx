// What a slide shows under its sentence: the step's ledger or table, or else the lines of the C that it is about.

import type { JSX } from "preact";
import { Ledger } from "../explanation/Ledger.tsx";
import { StateTable } from "../explanation/StateTable.tsx";
import { stepCLines } from "../state/c-lines.ts";
import { doc } from "../state/document.ts";
import { type Run, shownStep, step, summary } from "../state/results.ts";
import { goToDecision } from "../state/stepping.ts";

const MOST_TABLE_ROWS = 9;
const MOST_STEP_LINES = 4;
/** The input's slide shows a program of this many lines whole. */
const MOST_INPUT_LINES = 12;

export function SlideDetails({ run }: { run: Run }): JSX.Element | null {
  if (summary.value === "result") return null;
  const table = shownStep.value?.table;
  const weighed = run.decisions.find(
    (it) => it.step === step.value && it.under === null && it.ledgers.length > 0,
  );
  if (table) return <StateTable table={table} mostRows={MOST_TABLE_ROWS} />;
  if (!weighed) return <CLines />;
  // The first ledger that fails is the one that decides.
  const deciding = Math.max(
    0,
    weighed.ledgers.findIndex(({ isWithinLimit }) => !isWithinLimit),
  );
  return (
    <>
      {weighed.ledgers.map((ledger, place) => (
        <Ledger
          key={`${weighed.key} ${place}`}
          ledger={ledger}
          isAlone={false}
          startsOpen={place === deciding}
          onPoint={(mention) => goToDecision(weighed, mention)}
        />
      ))}
    </>
  );
}

function CLines(): JSX.Element | null {
  const lines = (doc.c.value ?? "").trimEnd().split("\n");
  const isInput = step.value === 0 && doc.c.value !== null && doc.lastMatch.value === null;
  const numbers = isInput ? lines.map((_, index) => index + 1) : stepCLines.value;
  if (numbers.length === 0 || numbers.length > (isInput ? MOST_INPUT_LINES : MOST_STEP_LINES)) return null;
  return (
    <ol class="c-lines" aria-label="The C">
      {numbers.map((number) => (
        <li key={number} data-number={number}>
          {isInput ? lines[number - 1] : lines[number - 1]?.trim()}
        </li>
      ))}
    </ol>
  );
}
