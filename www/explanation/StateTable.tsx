import type { JSX } from "preact";
import type { Table } from "../engine/types.ts";

/** Some of a pass's own state, such as its worklists. */
export function StateTable({ table: { title, columns, rows } }: { table: Table }): JSX.Element {
  return (
    <table class="state-table">
      <caption class="eyebrow">{title}</caption>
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
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
        {rows.length === 0 && (
          <tr>
            <td class="soft" colSpan={columns.length}>
              empty
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}
