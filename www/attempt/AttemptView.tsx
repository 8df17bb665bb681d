// Try it yourself: the user's version of the IR, its graph against the input's or the result's, and its test.

import "./attempt.css";

import { ArrowLeft, Trophy } from "lucide-preact";
import type { JSX } from "preact";
import type { AttemptReport, RunReport } from "../engine/types.ts";
import { Legend } from "../explanation/Legend.tsx";
import { GraphView } from "../graph/GraphView.tsx";
import { Arguments, FunctionToRun } from "../lab/Arguments.tsx";
import { Findings } from "../lab/Findings.tsx";
import { Measurements, Outputs, Troubles } from "../lab/Measurements.tsx";
import { MemoryTable } from "../lab/MemoryTable.tsx";
import { attemptText } from "../state/attempts.ts";
import { doc } from "../state/document.ts";
import { toggleLabMode } from "../state/lab-mode.ts";
import { person } from "../state/person.ts";
import { run } from "../state/results.ts";
import { openTask } from "../state/task.ts";
import { visit } from "../state/visit.ts";
import { Banners } from "../viewer/Banners.tsx";
import { useRoom } from "../viewer/room.ts";
import { ZoomControls } from "../viewer/ViewerBar.tsx";
import { judging } from "./attempt.ts";
import { AttemptEditor } from "./AttemptEditor.tsx";

export function AttemptView(): JSX.Element {
  const reply = judging.reply.value;
  const report = visit.lastGoodReport.value;
  const isStale = reply !== null && reply.answer !== report;
  return (
    <main class="attempt" aria-busy={judging.isPending.value}>
      {/* Each document gets an editor of its own, so that Undo cannot bring another's text into it. */}
      <AttemptEditor key={visit.id.value} />
      <AttemptPicture />
      <aside class="verdict" aria-label="Test of your version">
        <div class="panel-bar">
          <h2 class="eyebrow">Try it yourself</h2>
          <span class="spacer" />
          <button class="button" onClick={() => toggleLabMode("attempt")}>
            <ArrowLeft /> Back to the steps
          </button>
        </div>
        {reply?.failure && <p class="lab-body">{reply.failure}</p>}
        <div class="lab-body" data-stale={isStale}>
          {report && <Verdict report={report} />}
        </div>
      </aside>
    </main>
  );
}

export function AttemptPicture(): JSX.Element {
  const reply = judging.reply.value;
  const report = visit.lastGoodReport.value;
  const stage = useRoom();
  return (
    <section class="viewer" aria-label="Picture of your version">
      <AttemptBar report={report} />
      <Banners />
      <div class="stage" ref={stage} data-stale={reply !== null && reply.answer !== report}>
        {report?.scene && run.value ? (
          <GraphView label="Graph of your version" scene={report.scene} run={run.value} />
        ) : (
          <p class="placeholder">{whyEmpty(report)}</p>
        )}
      </div>
    </section>
  );
}

function whyEmpty(report: AttemptReport | null): string {
  if (!run.value)
    return openTask.value ? "" : "The input has a problem. Go back to the steps, and mend it first.";
  return report ? "The two have no function in common, so there is no graph to draw." : "";
}

function AttemptBar({ report }: { report: AttemptReport | null }): JSX.Element {
  return (
    <div class="panel-bar viewer-bar">
      {openTask.value ? <span class="soft">Your answer, against the task’s program</span> : <BaseChoice />}
      <span class="spacer" />
      {report && report.functions.length > 1 && (
        <select
          aria-label="Function"
          value={report.scene?.graphs[0]?.function}
          onChange={({ currentTarget }) => (visit.drawnFunction.value = currentTarget.value)}
        >
          {report.functions.map((name) => (
            <option key={name} value={name}>
              @{name}
            </option>
          ))}
        </select>
      )}
      <ZoomControls />
    </div>
  );
}

function BaseChoice(): JSX.Element {
  return (
    <>
      <span class="soft">Against</span>
      <div class="views" role="group" aria-label="Compare with">
        <button
          aria-pressed={!person.isAgainstResult.value}
          onClick={() => (person.isAgainstResult.value = false)}
        >
          the input
        </button>
        <button
          aria-pressed={person.isAgainstResult.value}
          onClick={() => (person.isAgainstResult.value = true)}
        >
          the pass’s result
        </button>
      </div>
    </>
  );
}

function Verdict({ report }: { report: AttemptReport }): JSX.Element {
  const { check, scene, isResult, isInput } = report;
  const isUntouched = attemptText.value === doc.source.value;
  const isRight = check?.unchecked === 0 && check.findings.every(({ agreement }) => agreement === "same");
  return (
    <>
      <section class="attempt-check" aria-label="Check" aria-live="polite">
        {isUntouched ? (
          <p>
            <strong>Do the pass’s work by hand.</strong> Edit the copy on the left. As you type, it is tested
            against the input.
          </p>
        ) : isInput && check && isRight ? (
          <p>
            <strong>Nothing has changed yet.</strong> But for names, comments and the order of blocks, this is
            still the input.
          </p>
        ) : (
          check && <Findings check={check} sides={["Original", "Yours"]} />
        )}
        {!isInput && isRight && isResult && (run.value?.steps.length ?? 0) > 0 && (
          <p class="match">
            <Trophy /> This is just what the pass makes.
          </p>
        )}
        {scene && <Legend drawing={{ view: "graph", scene }} />}
      </section>
      {report.run && <AttemptRun report={report.run} />}
    </>
  );
}

export function AttemptRun({ report }: { report: RunReport }): JSX.Element {
  const versions = {
    measurements: report.measurements,
    titles: ["Input", ...(openTask.value ? [] : ["Pass"]), "Yours"],
  };
  return (
    <>
      <h3 class="run-heading">
        <span class="eyebrow">Run</span> <FunctionToRun report={report} />
      </h3>
      <Arguments report={report} />
      <Measurements {...versions} />
      <Troubles {...versions} />
      <MemoryTable report={report} titles={versions.titles} />
      <Outputs {...versions} />
    </>
  );
}
