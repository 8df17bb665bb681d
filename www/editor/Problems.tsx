import { CircleAlert, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { Prose } from "../widgets/Prose.tsx";
import type { Finding } from "./basics.ts";

interface Props {
  problems: Finding[];
  /** They have no place, and are shown only where there is no problem. */
  warnings: string[];
  onPick: (problem: Finding) => void;
  /** Clang's messages quote C, where `%d` and `@` name nothing. */
  isPlain?: boolean;
}

export function Problems({ problems, warnings, onPick, isPlain = false }: Props): JSX.Element {
  return (
    <ul class="problems" aria-label="Problems" aria-live="polite">
      {problems.map((problem, index) => (
        <li key={index} data-severity={problem.severity}>
          <button onClick={() => onPick(problem)}>
            {problem.severity === "warning" ? <TriangleAlert /> : <CircleAlert />}
            <span>
              {problem.place && (
                <strong>
                  Line {problem.place.line}, column {problem.place.column}:{" "}
                </strong>
              )}
              {isPlain ? problem.message : <Prose text={problem.message} />}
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
