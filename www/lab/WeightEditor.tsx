// A click on an edge's number opens the weights of its branch.

import "./weights.css";

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { laboratory } from "../engine/laboratory.ts";
import type { BranchWeights } from "../engine/types.ts";
import { doc } from "../state/document.ts";
import { person } from "../state/person.ts";
import { problems, run, step } from "../state/results.ts";
import { visit } from "../state/visit.ts";
import { Prose } from "../widgets/Prose.tsx";
import { liveQuery } from "../engine/live-query.ts";
import { rewriteSource } from "./running.ts";

const GREATEST_WEIGHT = 2 ** 32 - 1;

// With a problem in the text, the picture is of another text, and its ids are no guide.
const weighing = liveQuery(
  () =>
    visit.pickedEdge.value && run.value && problems.value.length === 0
      ? { run: run.value, edge: visit.pickedEdge.value }
      : null,
  ({ run, edge }) => laboratory.ask(run.program, "weights", step.peek(), edge.from),
);

export function WeightEditor(): JSX.Element | null {
  const reply = weighing.reply.value;
  if (!reply || weighing.isPending.value) return null;
  return (
    <Popup at={reply.question.edge}>
      {reply.answer ? <WeightForm branch={reply.answer} /> : <p>{reply.failure}</p>}
    </Popup>
  );
}

function Popup({ at, children }: { at: { x: number; y: number }; children: JSX.Element }): JSX.Element {
  const popup = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = popup.current;
    if (!element) return;
    element.showPopover();
    element.style.left = `${Math.max(0, Math.min(at.x + 12, innerWidth - element.offsetWidth - 8))}px`;
    element.style.top = `${Math.max(0, Math.min(at.y + 12, innerHeight - element.offsetHeight - 8))}px`;
    element.querySelector("input")?.select();
    element.querySelector("input")?.focus();
  }, [at]);
  return (
    <div
      ref={popup}
      class="weights"
      popover="auto"
      role="dialog"
      aria-label="Branch weights"
      onToggle={({ newState }) => {
        if (newState === "closed" && visit.pickedEdge.value === at) visit.pickedEdge.value = null;
      }}
    >
      {children}
    </div>
  );
}

function WeightForm({ branch }: { branch: BranchWeights }): JSX.Element {
  const [texts, setTexts] = useState(branch.ways.map(([, weight]) => String(weight)));
  const weights = texts.map(Number);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const write = async (written: number[]): Promise<void> => {
    if (await rewriteSource((text) => laboratory.call("withWeights", text, branch.id, written))) {
      // Weights show in the probabilities, and not in the counts.
      if (visit.laidCounts.value) person.laysCounts.value = false;
      doc.heat.value = true;
    }
    visit.pickedEdge.value = null;
  };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void write(weights);
      }}
    >
      <h3>
        Weights of <Prose text={branch.subject} />
      </h3>
      {branch.ways.map(([label], index) => (
        <label key={label}>
          <code>{label}</code>
          <input
            type="number"
            required
            min={0}
            max={GREATEST_WEIGHT}
            aria-label={label}
            value={texts[index]}
            onInput={({ currentTarget: { value } }) =>
              setTexts(texts.map((old, at) => (at === index ? value : old)))
            }
          />
          <output>{total > 0 ? `${+((100 * (weights[index] ?? 0)) / total).toPrecision(3)}%` : "–"}</output>
        </label>
      ))}
      <p>
        <button class="button primary" disabled={!(total > 0)}>
          Write into the IR
        </button>
        {branch.hasWeights && (
          <button type="button" class="button outlined" onClick={() => void write([])}>
            Remove
          </button>
        )}
      </p>
    </form>
  );
}
