import { CircleAlert, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import type { Problem } from "../engine/types.ts";
import { Prose } from "../widgets/Prose.tsx";

interface Props {
  problems: Problem[];
  /** Shown only where there is no problem. */
  warnings: string[];
  onPick: (problem: Problem) => void;
}

export function Problems({ problems, warnings, onPick }: Props): JSX.Element {
  return (
    <ul class="problems" aria-label="Problems" aria-live="polite">
      {problems.map((problem, index) => (
        <li key={index}>
          <button onClick={() => onPick(problem)}>
            <CircleAlert />
            <span>
              {problem.place && (
                <strong>
                  Line {problem.place.line}, column {problem.place.column}:{" "}
                </strong>
              )}
              <Prose text={problem.message} />
            </span>
          </button>
        </li>
      ))}
      {problems.length === 0 &&
        warnings.map((warning) => (
          <li key={warning} class="warning">
            <TriangleAlert />
            <span>
              <Prose text={warning} />
            </span>
          </li>
        ))}
    </ul>
  );
}
