// Several versions of one run, side by side. Each is measured against the first.

import "./run.css";

import { TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import type { Measurement } from "../engine/types.ts";
import { Prose } from "../widgets/Prose.tsx";
import { grouped } from "../widgets/words.ts";

const ROWS = [
  ["instructions", "Instructions", "Instructions executed, without phis and plain jumps"],
  ["branches", "Branches", "Conditional branches and switches executed"],
  ["calls", "Calls", "Calls executed, without intrinsics"],
  ["loads", "Loads", "Loads executed"],
  ["stores", "Stores", "Stores executed"],
  ["spills", "Spill traffic", "Loads and stores of spill slots executed"],
  ["size", "Static size", "Instructions in the module"],
] as const;

interface Props {
  measurements: Measurement[];
  titles: string[];
}

export function Measurements({ measurements, titles }: Props): JSX.Element | null {
  const [first] = measurements;
  if (!first) return null;
  return (
    <table class="measurements" aria-label="Counts">
      <thead>
        <tr>
          <td />
          {measurements.map((_, column) => (
            <th key={column} scope="col">
              {titles[column]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr class="result">
          <th scope="row">Result</th>
          {measurements.map(({ result }, column) => (
            <td key={column} data-differs={result !== first.result || undefined}>
              {result !== first.result && "≠ "}
              {result}
            </td>
          ))}
        </tr>
        {ROWS.filter(([key]) => measurements.some((it) => it[key] !== null)).map(([key, title, help]) => (
          <tr key={key} class={key}>
            <th scope="row" title={help}>
              {title}
            </th>
            {measurements.map((measurement, column) => (
              <Count key={column} amount={measurement[key] ?? 0} base={first[key] ?? 0} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Count({ amount, base }: { amount: number; base: number }): JSX.Element {
  const trend = amount === base ? undefined : amount < base ? "down" : "up";
  return (
    <td data-trend={trend}>
      {trend && <span class="trend">{trend === "down" ? "▼" : "▲"}</span>}
      {grouped(amount)}
    </td>
  );
}

/** What went wrong. Where all versions agree, it is said once. */
export function Troubles({ measurements, titles }: Props): JSX.Element {
  const isShared = measurements.every(({ trouble }) => trouble === measurements[0]?.trouble);
  return (
    <>
      {measurements.slice(0, isShared ? 1 : undefined).map(
        ({ trouble }, column) =>
          trouble && (
            <p key={column} class="trouble" role="status">
              <TriangleAlert />
              <span>
                {!isShared && <strong>{titles[column]}: </strong>}
                <Prose text={trouble} />
              </span>
            </p>
          ),
      )}
    </>
  );
}

export function Outputs({ measurements, titles }: Props): JSX.Element | null {
  if (measurements.every(({ output }) => output === "")) return null;
  const isSame = measurements.every(({ hasSameOutput }) => hasSameOutput);
  const shown = measurements
    .map((it, column) => ({ ...it, column }))
    .filter((it) => it.column === 0 || !it.hasSameOutput);
  const standIns = [...new Set(measurements.flatMap((it) => it.standIns))];
  return (
    <section class="outputs" aria-label="Output">
      <h3 class="eyebrow">
        Output{measurements.length > 1 && (isSame ? " · the same" : <span data-differs> · differs</span>)}
      </h3>
      <div>
        {shown.map(({ output, column }) => (
          <figure key={column}>
            {!isSame && <figcaption>{titles[column]}</figcaption>}
            <pre tabIndex={0}>{output}</pre>
          </figure>
        ))}
      </div>
      {standIns.length > 0 && (
        <p class="soft">
          Only declared: <Prose text={standIns.slice(0, 6).join(", ")} />
          {standIns.length > 6 && ", …"}. Each call is listed, and any value is made up.
        </p>
      )}
    </section>
  );
}
