// The answer's status, each goal, and what shows a mistake.

import { ArrowLeft } from "lucide-preact";
import type { JSX } from "preact";
import type { GoalResult, Grade, RuleResult, Status, TaskEntry } from "../engine/types.ts";
import { Findings } from "../lab/Findings.tsx";
import { attemptText } from "../state/attempts.ts";
import { doc, link } from "../state/document.ts";
import { openDocument } from "../state/history.ts";
import { shownStep } from "../state/results.ts";
import { openTable, shownRow } from "./class.ts";
import { grade, grading, reply } from "./grading.ts";
import { recordReference } from "./reference.ts";
import { Feedback, StatusMark } from "./StatusMark.tsx";

const HEADINGS: Record<Status, string> = {
  pass: "Solved",
  incomplete: "Right, but a goal is not met",
  undecided: "Undecided",
  wrong: "Wrong",
  unreadable: "Cannot be read",
};

export function Verdict({ task }: { task: TaskEntry }): JSX.Element {
  const shown = grade.value;
  const isUntouched = attemptText.value === task.starter && doc.answer.value === null;
  const goals = shown?.goals ?? task.goals.map((goal) => ({ goal, isMet: false, found: "" }));
  return (
    <>
      {doc.answer.value !== null && <HandedIn />}
      <section
        class="task-verdict"
        aria-label="Verdict"
        aria-live="polite"
        data-stale={grading.isPending.value}
      >
        <h2>
          {shown && (
            <StatusMark
              status={isUntouched && shown.status !== "pass" ? "incomplete" : shown.status}
              word={isUntouched && shown.status !== "pass" ? "Not begun" : HEADINGS[shown.status]}
            />
          )}
          {!shown && (reply.value?.failure ?? "Testing…")}
        </h2>
        <ul class="goals" aria-label="Goals">
          {goals.map((goal, index) => (
            <Goal key={index} {...goal} />
          ))}
        </ul>
        {/* The task's own program needs no tick. */}
        {shown && !(isUntouched && shown.check) && <Evidence grade={shown} />}
        {task.lacksReference && (
          <button class="button outlined" onClick={() => void recordReference()}>
            Record my facts as the reference
          </button>
        )}
      </section>
    </>
  );
}

function Goal({ goal, isMet, found }: GoalResult): JSX.Element {
  return (
    <li data-met={isMet}>
      <StatusMark status={isMet ? "pass" : "incomplete"} word={isMet ? "met" : "not met"} />
      <span>
        <code>{goal}</code>{" "}
        {found !== "" && (
          <span class="soft found">
            (<Feedback text={found} />)
          </span>
        )}
      </span>
    </li>
  );
}

function Evidence({ grade: { check, rules, status, feedback } }: { grade: Grade }): JSX.Element {
  // A rule's own line has its counterexample, and the last step of an analysis has its fault.
  const isToldByRules =
    rules.length > 0 && (status === "incomplete" || rules.some((it) => it.status === status));
  const isToldBelow = isToldByRules || shownStep.value?.anchor.kind === "dataflow.fault";
  return (
    <>
      {check && <Findings check={check} sides={["Original", "Answer"]} />}
      {!check && !isToldBelow && (
        <p>
          <Feedback text={feedback} />
        </p>
      )}
      {rules.length > 0 && (
        <ul class="rule-results" aria-label="Rules">
          {rules
            .toSorted((a, b) => Number(a.status === "pass") - Number(b.status === "pass"))
            .map((rule, index) => (
              <RuleLine key={index} {...rule} />
            ))}
        </ul>
      )}
    </>
  );
}

function RuleLine({ line, rule, status, verdict }: RuleResult): JSX.Element {
  return (
    <li title={rule}>
      <StatusMark status={status} word={`Line ${line}`} /> <Feedback text={verdict} />.
    </li>
  );
}

function HandedIn(): JSX.Element {
  const row = shownRow.value;
  return (
    <div class="banner task-banner">
      <p>{row ? <strong>{row.file}</strong> : "This answer came with a link or a file."}</p>
      {row ? (
        <button class="button outlined" onClick={openTable}>
          <ArrowLeft /> The class
        </button>
      ) : (
        <button
          class="button outlined"
          onClick={() => openDocument({ ...link.value, answer: null, step: null })}
        >
          Open my own
        </button>
      )}
    </div>
  );
}
