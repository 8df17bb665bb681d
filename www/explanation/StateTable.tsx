import type { JSX } from "preact";
import type { Table } from "../engine/types.ts";
import { Unbroken } from "../widgets/Unbroken.tsx";
import { count } from "../widgets/words.ts";

interface Props {
  table: Table;
  /** Of more rows than this, those that the step is about come first, and the rest are only counted. */
  mostRows?: number;
}

/** Some of a pass's own state, such as its worklists. */
export function StateTable({
  table: { title, columns, rows: all },
  mostRows = Infinity,
}: Props): JSX.Element {
  const kept = new Set(all.toSorted((a, b) => Number(b.isNew) - Number(a.isNew)).slice(0, mostRows));
  const rows = all.filter((row) => kept.has(row));
  return (
    <table class="state-table">
      <caption class={/→|[-=]>/.test(title) ? "rule" : "eyebrow"}>{title}</caption>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column}>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ cells, isNew }, index) => (
          <tr key={index} data-focus={isNew || undefined}>
            {cells.map((cell, column) => (
              <td key={column}>
                <Unbroken text={cell} />
              </td>
            ))}
          </tr>
        ))}
        {(rows.length === 0 || rows.length < all.length) && (
          <tr>
            <td class="soft" colSpan={columns.length}>
              {rows.length === 0 ? "empty" : `… ${count(all.length - rows.length, "more row")}`}
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}
