// The words for the two stops that stand for several steps: a preparation, and the result.

import { ChevronsLeftRight } from "lucide-preact";
import type { JSX } from "preact";
import { laboratory } from "../engine/laboratory.ts";
import { liveQuery } from "../engine/live-query.ts";
import type { Gains, StepEntry } from "../engine/types.ts";
import { runRequest } from "../lab/running.ts";
import { type Run, run, step, summary } from "../state/results.ts";
import { openPreparation } from "../state/stepping.ts";
import { preparationAround } from "../state/stops.ts";
import { Prose } from "../widgets/Prose.tsx";
import { count, grouped, shortened } from "../widgets/words.ts";
import { catalog } from "../state/library.ts";

const gains = liveQuery(
  () => (run.value && summary.value === "result" ? { run: run.value, request: runRequest(0) } : null),
  ({ run, request }) => laboratory.ask(run.program, "gains", request),
);

export function SummaryStory({ run }: { run: Run }): JSX.Element {
  const [first = 1, last = 0] = preparationAround(run, step.value) ?? [];
  return summary.value === "result" ? (
    <Result />
  ) : (
    <Preparation run={run} steps={run.steps.slice(first - 1, last)} />
  );
}

function Preparation({ run, steps }: { run: Run; steps: StepEntry[] }): JSX.Element {
  const purposes = new Set(steps.map(({ anchor }) => purposeOf(run, anchor.stage)));
  return (
    <>
      <p class="eyebrow">{count(steps.length, "step")}, folded</p>
      <h2>Prepare</h2>
      <p class="story-text">
        <Prose text={[...purposes].join(" ")} /> The program does what it did.
      </p>
      <p class="start">
        <button class="button outlined" onClick={openPreparation}>
          <ChevronsLeftRight /> Show {steps.length === 1 ? "the step" : `the ${grouped(steps.length)} steps`}
        </button>
      </p>
    </>
  );
}

/** Any other pass prepares only by putting loops into canonical form. */
function purposeOf({ outline }: Run, stage: number): string {
  const pass = catalog.passes.find(({ name }) => name === outline.stages[stage]?.pass);
  return pass?.preparation ?? catalog.loopPreparation;
}

function Result(): JSX.Element {
  const reply = gains.isPending.value ? null : gains.reply.value;
  return (
    <>
      <p class="eyebrow">End of the run</p>
      <h2>The result</h2>
      <div class="gains" aria-busy={reply === null}>
        {reply?.answer && <GainTable {...reply.answer} />}
        {reply?.failure}
      </div>
    </>
  );
}

function GainTable({ versions, call, headlines }: Gains): JSX.Element {
  const row = (title: string, amounts: (number | null)[]): JSX.Element => (
    <tr>
      <th scope="row">{title}</th>
      {amounts.map((amount, index) => (
        <td key={index}>{amount !== null && grouped(amount)}</td>
      ))}
    </tr>
  );
  return (
    <>
      {headlines.map((text) => (
        <p key={text} class="story-text">
          <Prose text={text} />
        </p>
      ))}
      <table aria-label="What was gained">
        <thead>
          <tr>
            <th scope="col">Instructions</th>
            {versions.map(({ title }) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row(
            "in the code",
            versions.map(({ size }) => size),
          )}
          {call !== null &&
            row(
              "run",
              versions.map(({ executed }) => executed),
            )}
        </tbody>
      </table>
      <p class="soft">
        {call === null ? (
          "No call was seen to come to its end, so nothing was counted. Run shows why, and takes your own arguments and input."
        ) : (
          <Prose text={`The run is of \`${shortened(call.slice(1))}\`.`} />
        )}
      </p>
    </>
  );
}
