import "./check.css";

import { CircleCheck, CircleHelp, CircleX, type LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import type { Agreement, CheckReport, Finding } from "../engine/types.ts";
import { inNotation, Prose } from "../widgets/Prose.tsx";
import { count } from "../widgets/words.ts";
import { runCounterexample } from "./running.ts";

const ICONS: Record<Agreement, LucideIcon> = { same: CircleCheck, unknown: CircleHelp, differs: CircleX };
const WORST_FIRST: Agreement[] = ["differs", "unknown", "same"];

interface Props {
  check: CheckReport;
  /** What the two versions are called. */
  sides: [string, string];
}

export function Findings({ check: { findings, unchecked }, sides }: Props): JSX.Element {
  const sorted = WORST_FIRST.flatMap((kind) => findings.filter(({ agreement }) => agreement === kind));
  return (
    <ul class="findings">
      {unchecked > 0 && (
        <li class="finding" data-agreement="unknown">
          <CircleHelp />
          <p>
            <strong>Not tested:</strong> {count(unchecked, "function")} besides those below.
          </p>
        </li>
      )}
      {sorted.map((finding) => (
        <FindingItem key={finding.function} finding={finding} sides={sides} />
      ))}
    </ul>
  );
}

function FindingItem({ finding, sides }: { finding: Finding; sides: [string, string] }): JSX.Element {
  const { agreement, text, example } = finding;
  const Icon = ICONS[agreement];
  return (
    <li class="finding" data-agreement={agreement}>
      <Icon />
      <p>
        <strong>
          {agreement === "same" && "Tested "}
          <code>{inNotation(finding.function)}</code>:
        </strong>{" "}
        <Prose text={text} />.
      </p>
      {example && (
        <div class="counterexample">
          <code class="call">{example.call}</code>
          <dl>
            <dt>{sides[0]}</dt>
            <dd>
              <Prose text={example.before} />
            </dd>
            <dt>{sides[1]}</dt>
            <dd>
              <Prose text={example.after} />
            </dd>
          </dl>
          <button class="button outlined" onClick={() => runCounterexample(finding.function, example)}>
            Run this input
          </button>
        </div>
      )}
    </li>
  );
}
