// Stretches of code in columns. Corresponding values share a colour and a number.

import "./aligned.css";

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { AlignedLine, AlignedTable, AlignedWord } from "../engine/types.ts";
import { hovered } from "../state/attention.ts";
import { hoverHandlers, useLight } from "../viewer/lights.ts";
import { count } from "../widgets/words.ts";

const COLOURS = 8;
/** The columns that a line's margins take, beside its text. */
const MARGIN_COLUMNS = 4;

function noteOf(notes: string[]): string {
  return notes.map((note) => `  ; ${note}`).join("");
}

function widthOf({ words, notes }: AlignedLine): number {
  return words.reduce(
    (sum, { token, role }) => sum + token.text.length + (role === null ? 0 : 2.2),
    MARGIN_COLUMNS + noteOf(notes).length,
  );
}

export function AlignedView({ table }: { table: AlignedTable }): JSX.Element {
  const { columns, breaksAt, omitted } = table;
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = scroller.current;
    const row = box?.querySelector<HTMLElement>("[data-row='break']");
    box?.scrollTo({ top: row ? row.offsetTop - box.clientHeight / 2 : 0 });
    return () => (hovered.value = null);
  }, [table]);

  const rows = Array.from(
    { length: Math.max(0, ...columns.map(({ lines }) => lines.length)) },
    (_, row) => row,
  );
  const width = columns.reduce(
    (sum, { lines }) => sum + lines.reduce((most, line) => Math.max(most, widthOf(line)), 0),
    0,
  );
  const words = columns.flatMap(({ lines }) => lines.flatMap((line) => line.words));
  return (
    <div class="aligned" ref={scroller} role="region" aria-label="Aligned regions" tabIndex={0}>
      <table style={{ "--columns": width, "--rows": rows.length }}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th scope="col" class="token-global" title={`@${column.function}`}>
                <span>@{column.function}</span>
              </th>
            ))}
          </tr>
        </thead>
        {rows.map((row) => (
          <tbody
            data-row={breaksAt === null || row < breaksAt ? "match" : row === breaksAt ? "break" : "beyond"}
          >
            {columns.some(({ lines }) => lines[row]?.label) && (
              <tr class="aligned-labels">
                {columns.map(({ lines }) => (
                  <td class="token-label">{lines[row]?.label && `${lines[row].label}:`}</td>
                ))}
              </tr>
            )}
            <tr>
              {columns.map(({ lines }) => (
                <td>
                  {lines[row]?.words.map((word) => (
                    <Word word={word} />
                  ))}
                  <span class="token-note">{noteOf(lines[row]?.notes ?? [])}</span>
                </td>
              ))}
            </tr>
            {row === breaksAt && (
              <tr class="aligned-break">
                <td colSpan={columns.length}>▲ The match breaks here</td>
              </tr>
            )}
          </tbody>
        ))}
      </table>
      <p class="aligned-key soft">
        {words.some(({ role }) => role !== null) && (
          <span>
            <code class="role" data-colour={1} data-role={1}>
              %x
            </code>{" "}
            Values with one number correspond.
          </span>
        )}
        {words.some(({ token }) => token.differs) && (
          <span>
            <code data-differs>≠</code> What is boxed differs.
          </span>
        )}
        {omitted > 0 && <span>Not shown: {count(omitted, "more region")}.</span>}
      </p>
    </div>
  );
}

function Word({ word: { token, role } }: { word: AlignedWord }): JSX.Element {
  return (
    <span
      class={role === null ? `token-${token.kind}` : "role"}
      data-colour={role === null ? undefined : role % COLOURS}
      data-role={role ?? undefined}
      data-differs={token.differs || undefined}
      data-light={useLight(token)}
      {...hoverHandlers(token)}
    >
      {token.text}
    </span>
  );
}
