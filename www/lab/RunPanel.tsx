import "./run.css";

import { Check, Flame, Scale, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { RunReport } from "../engine/types.ts";
import { doc } from "../state/document.ts";
import { toggleLabMode } from "../state/lab-mode.ts";
import { person } from "../state/person.ts";
import { problems } from "../state/results.ts";
import { visit } from "../state/visit.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { Prose } from "../widgets/Prose.tsx";
import { Arguments, FunctionToRun, StandardInput } from "./Arguments.tsx";
import { latestReport } from "./long-run.ts";
import { Measurements, Outputs, Troubles } from "./Measurements.tsx";
import { MemoryTable } from "./MemoryTable.tsx";
import { PathWalk } from "./PathWalk.tsx";
import { RunProgress } from "./RunProgress.tsx";
import { measuring, writeProfile } from "./running.ts";

export function RunPanel(): JSX.Element {
  const reply = measuring.reply.value;
  const report = latestReport.value;
  const isPending = measuring.isPending.value;
  return (
    <section class="run-panel" aria-label="Run" aria-busy={isPending}>
      <div class="panel-bar">
        <h2 class="eyebrow">Run</h2>
        {report && <FunctionToRun report={report} />}
        <span class="spacer" />
        <IconButton
          icon={Flame}
          label="Lay the counts over the graph"
          pressed={person.laysCounts.value}
          onClick={() => (person.laysCounts.value = !person.laysCounts.value)}
        />
        <IconButton icon={X} label="Close the Run panel" onClick={() => toggleLabMode("run")} />
      </div>
      <div class="lab-body" data-stale={problems.value.length > 0}>
        {reply && report ? (
          <Report report={report} step={reply.question.request.step} />
        ) : (
          <p class="soft">{reply?.failure ?? (isPending ? "Running…" : "There is nothing to run yet.")}</p>
        )}
      </div>
    </section>
  );
}

function Report({ report, step }: { report: RunReport; step: number }): JSX.Element {
  const { measurements, headlines } = report;
  const titles = report.rewrite?.map((name) => `@${name}`) ?? ["Input", `Step ${step}`];
  const versions = { measurements, titles };
  const blame = measurements.at(-1)?.blame ?? null;
  useEffect(() => {
    if (blame === null) return undefined;
    visit.pointedAt.value = blame;
    return () => (visit.pointedAt.value = null);
  }, [report]);
  return (
    <>
      <Arguments report={report} />
      <StandardInput />
      <div class="readings">
        {report.progress && <RunProgress progress={report.progress} />}
        <Measurements {...versions} />
        {!report.progress && <Troubles {...versions} />}
        <MemoryTable report={report} titles={titles} />
        {headlines.map((text) => (
          <p key={text} class="headline">
            <Prose text={text} />
          </p>
        ))}
        <div class="run-actions">
          <PathWalk report={report} />
          {measurements.length > 0 && !report.progress && <ProfileButton report={report} />}
        </div>
        <Outputs {...versions} />
      </div>
    </>
  );
}

function ProfileButton({ report }: { report: RunReport }): JSX.Element {
  const [profiled, setProfiled] = useState<{ source: string; call: string }>();
  const call = JSON.stringify([
    report.function,
    report.parameters,
    report.surroundings,
    visit.standardInput.value,
  ]);
  const write = async (): Promise<void> => {
    if (await writeProfile(report)) setProfiled({ source: doc.source.value, call });
  };
  if (profiled?.source === doc.source.value && profiled.call === call)
    return (
      <p class="profiled" role="status">
        <Check /> The profile is in the IR. Back undoes it.
      </p>
    );
  return (
    <button
      class="button outlined"
      title="Write this run into the IR as branch weights, entry counts and a profile summary"
      onClick={() => void write()}
    >
      <Scale /> Use as profile
    </button>
  );
}
