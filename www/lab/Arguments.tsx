import type { JSX } from "preact";
import type { RunReport } from "../engine/types.ts";
import { notation } from "../state/notation.ts";
import { visit } from "../state/visit.ts";
import { inNotation, Prose } from "../widgets/Prose.tsx";
import { typeArguments } from "./running.ts";

const MOST_INPUT_ROWS = 5;
const POINTER_HINT = 'An array, as in [1, 2, 3], [1..100], [0; 64] or i8 [1, 2]; a "string"; or null';

export function FunctionToRun({ report }: { report: RunReport }): JSX.Element {
  if (report.functions.length === 1)
    return <code class="function-to-run">{inNotation(`@${report.function}`)}</code>;
  return (
    <select
      class="function-to-run"
      aria-label="Function to run"
      value={visit.functionToRun.value ?? report.function}
      onChange={({ currentTarget }) => (visit.functionToRun.value = currentTarget.value)}
    >
      {report.functions.map((name) => (
        <option key={name} value={name}>
          {inNotation(`@${name}`)}
        </option>
      ))}
    </select>
  );
}

export function Arguments({ report }: { report: RunReport }): JSX.Element | null {
  const { parameters, surroundings } = report;
  // What the user has typed is newer than the report.
  const own = visit.typedArguments.value.find(
    (it) => it.function === report.function && it.arguments.length === parameters.length,
  );
  const entry = own ?? {
    function: report.function,
    arguments: parameters.map((it) => it.argument),
    surroundings: "",
  };
  const set = (index: number, text: string): void =>
    typeArguments({ ...entry, arguments: entry.arguments.map((old, at) => (at === index ? text : old)) });
  if (parameters.length === 0 && surroundings === "") return null;
  return (
    <div class="arguments">
      {parameters.map(({ name, ty, problem }, index) => (
        <label key={name}>
          <code>
            {notation.value === "llvm" && <span class="token-type">{ty} </span>}
            {name}
          </code>
          <input
            type="text"
            aria-label={name}
            aria-invalid={problem !== null}
            title={ty.startsWith("ptr") ? POINTER_HINT : undefined}
            list={ty === "i1" ? "truth-values" : undefined}
            spellcheck={false}
            autocomplete="off"
            value={entry.arguments[index]}
            onInput={({ currentTarget }) => set(index, currentTarget.value)}
            onKeyDown={({ key, currentTarget }) =>
              (key === "Enter" || key === "Escape") && currentTarget.blur()
            }
          />
          {problem && (
            <span class="argument-problem" role="alert">
              <Prose text={problem} />
            </span>
          )}
        </label>
      ))}
      <datalist id="truth-values">
        <option value="true" />
        <option value="false" />
        <option value="poison" />
      </datalist>
      {surroundings !== "" && (
        <p class="soft">
          With <Prose text={surroundings} />.{" "}
          <button class="link" onClick={() => typeArguments({ ...entry, surroundings: "" })}>
            Reset
          </button>
        </p>
      )}
    </div>
  );
}

/** What `scanf`, `getchar` and their like read. */
export function StandardInput(): JSX.Element {
  const text = visit.standardInput.value;
  return (
    <label class="standard-input">
      <span class="soft">Standard input</span>
      <textarea
        rows={Math.min(MOST_INPUT_ROWS, text.split("\n").length)}
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => (visit.standardInput.value = currentTarget.value)}
        onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
      />
    </label>
  );
}
