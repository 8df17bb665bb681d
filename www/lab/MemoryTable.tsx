// What the versions of one run leave in the memory that outlives them.

import "./memory.css";

import type { JSX } from "preact";
import type { MemoryRow, RunReport } from "../engine/types.ts";
import { inNotation, withReadableNames } from "../widgets/Prose.tsx";
import { count } from "../widgets/words.ts";

function differs({ atEnd }: MemoryRow): boolean {
  return atEnd.some((value) => value !== atEnd[0]);
}

export function MemoryTable({ report, titles }: { report: RunReport; titles: string[] }): JSX.Element | null {
  const { rows, omitted } = report.memory;
  if (rows.length === 0) return null;
  const columns = titles.slice(0, report.measurements.length);
  return (
    <section class="memory" aria-label="Memory afterwards">
      <h3 class="eyebrow">
        Memory afterwards
        {columns.length > 1 && (rows.some(differs) ? <span data-differs> · differs</span> : " · the same")}
      </h3>
      <div tabIndex={0}>
        <table>
          <thead>
            <tr>
              <td />
              {["Was", ...columns].map((title) => (
                <th key={title} scope="col">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ location, atStart, atEnd }) => (
              <tr key={location}>
                <th scope="row">{inNotation(withReadableNames(location))}</th>
                <td class="soft">{atStart}</td>
                {atEnd.map((value, column) => (
                  <td key={column} data-differs={value !== atEnd[0] || undefined}>
                    {value !== atEnd[0] && "≠ "}
                    {value}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {omitted > 0 && <p class="soft">Not listed: {count(omitted, "more changed location")}.</p>}
      </div>
    </section>
  );
}
