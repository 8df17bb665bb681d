// The whole run on paper. It takes the page's place, so the browser prints it and nothing else.

import "./handout.css";

import { ArrowLeft, Printer } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../../package/message.ts";
import { engine } from "../engine/engine.ts";
import { laboratory } from "../engine/laboratory.ts";
import type { Scene, StepEntry } from "../engine/types.ts";
import { StateTable } from "../explanation/StateTable.tsx";
import { Still } from "../graph/GraphView.tsx";
import { exercise, lesson, lessonTitle } from "../lessons/lesson.ts";
import { Note, Notes } from "../lessons/Notes.tsx";
import { scenesOf } from "../state/blocks.ts";
import { doc } from "../state/document.ts";
import { keptFunction, type Picture, picture } from "../state/results.ts";
import { visit } from "../state/visit.ts";
import { Prose } from "../widgets/Prose.tsx";

const MOST_STEPS = 200;
const MOST_DECISIONS = 6;
/** What a page holds at a size that can be read, in multiples of the font size. */
const ROOM = { width: 90, height: 80 };

interface Sheet {
  entry: StepEntry | undefined;
  scene: Scene | undefined;
}

async function sheetsOf({ run, request }: Picture, steps: StepEntry[]): Promise<Sheet[]> {
  const sheets: Sheet[] = [];
  for (const entry of [undefined, ...steps]) {
    const step = entry?.number ?? 0;
    const heat = entry?.showsHeat ?? false;
    const asked = {
      ...request,
      step,
      summary: null,
      isSlide: false,
      heat,
      function: keptFunction.value,
      room: ROOM,
      reveal: [],
      unfoldedBlocks: [],
      counts: null,
    };
    sheets.push({ entry, scene: scenesOf(await laboratory.ask(run.program, "draw", "graph", asked))[0] });
  }
  return sheets;
}

export function Handout(): JSX.Element {
  const [shown] = useState(picture.peek());
  const [made, setMade] = useState<{ sheets: Sheet[]; command: string } | string>("Drawing the steps…");
  const kept = keptFunction.value;
  const steps = (shown?.run.steps ?? []).filter(({ functions }) => kept === null || functions.includes(kept));
  useLayoutEffect(() => {
    document.documentElement.toggleAttribute("data-handout", true);
    return () => document.documentElement.removeAttribute("data-handout");
  }, []);
  useEffect(() => {
    if (!shown) return;
    Promise.all([
      sheetsOf(shown, steps.slice(0, MOST_STEPS)),
      engine.call("optCommand", shown.run.program.stages),
    ]).then(
      ([sheets, command]) => setMade({ sheets, command }),
      (error: unknown) => setMade(messageOf(error)),
    );
  }, []);
  const decisionsAt = (step: number): string[] =>
    (shown?.run.decisions ?? [])
      .filter(
        (it) => it.step === step && it.under === null && it.function === (keptFunction.value ?? it.function),
      )
      .map(({ text }) => text)
      .filter((text) => text !== shown?.run.steps[step - 1]?.text)
      .slice(0, MOST_DECISIONS);

  return (
    <main class="handout" aria-busy={typeof made === "string"}>
      <nav aria-label="Handout">
        <button class="button outlined" onClick={() => (visit.showsHandout.value = false)}>
          <ArrowLeft /> Back to the steps
        </button>
        <button class="button primary" disabled={typeof made === "string"} onClick={() => print()}>
          <Printer /> Print
        </button>
      </nav>
      <h1>
        <Prose text={lessonTitle.value ?? "The passes, step by step"} />
      </h1>
      <p>{typeof made === "string" ? made : <code>{made.command}</code>}</p>
      {doc.c.value !== null && doc.lastMatch.value === null && <pre>{doc.c.value}</pre>}
      {typeof made !== "string" &&
        made.sheets.map(({ entry, scene }) => (
          <section key={entry?.number ?? 0}>
            <div>
              <h2>
                <Prose text={entry ? `${entry.number}. ${entry.title}` : "The input"} />
              </h2>
              {[entry?.text ?? lesson.value?.watch, ...decisionsAt(entry?.number ?? 0)].map((text, index) => (
                <p key={index}>
                  <Prose text={text ?? ""} />
                </p>
              ))}
              <Notes step={entry} />
              {entry?.table && <StateTable table={entry.table} />}
            </div>
            {scene && <Still scene={scene} label={entry?.title ?? "The input"} />}
          </section>
        ))}
      {steps.length > MOST_STEPS && (
        <p>
          These are the first {MOST_STEPS} of {steps.length} steps. Choose a function to print its steps
          alone.
        </p>
      )}
      {exercise.value !== "" && <Note title="Try this" text={exercise.value} />}
    </main>
  );
}
