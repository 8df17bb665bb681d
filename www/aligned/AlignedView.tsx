// Regions of code in columns. Corresponding values share a colour and a number.

import "./aligned.css";

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { AlignedColumn, AlignedLine, AlignedTable, AlignedWord } from "../engine/types.ts";
import { comesFrom, litCLine } from "../state/c-lines.ts";
import { room } from "../state/results.ts";
import { visit } from "../state/visit.ts";
import { hoverHandlers, useLight } from "../widgets/lights.ts";
import { pointAt, pointAtNothing } from "../widgets/pointing.ts";
import { inNotation } from "../widgets/Prose.tsx";
import { count } from "../widgets/words.ts";

export const ROLE_COLOURS = 8;
const CHARACTER_EMS = 0.6;
/** The columns that a line's margins take, beside its text. */
const MARGIN_COLUMNS = 4;

export function noteOf(notes: string[]): string {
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
    box?.scrollTo({ top: 0 });
    row?.scrollIntoView({ block: "center" });
    return () => (visit.hovered.value = null);
  }, [table]);

  const widths = columns.map(({ lines }) => lines.reduce((most, line) => Math.max(most, widthOf(line)), 0));
  const rowCount = Math.max(0, ...columns.map(({ lines }) => lines.length));
  const words = columns.flatMap(({ lines }) => lines.flatMap((line) => line.words));
  // Columns that do not fit side by side go on in another table below.
  const fitting = (room.value?.width ?? Infinity) / CHARACTER_EMS / Math.max(...widths);
  const across = Math.min(columns.length, Math.max(2, Math.floor(fitting)));
  const bands = columns.flatMap((_, first) =>
    first % across === 0 ? [columns.slice(first, first + across)] : [],
  );
  return (
    <div
      class="aligned"
      ref={scroller}
      role="region"
      aria-label="Aligned regions"
      tabIndex={0}
      style={{
        "--ems": Math.max(...widths) * across * CHARACTER_EMS,
        "--rows": (rowCount + 3) * bands.length,
      }}
    >
      {bands.map((band) => (
        <Band columns={band} rowCount={rowCount} breaksAt={breaksAt} />
      ))}
      <p class="aligned-key soft">
        {words.some(({ role }) => role !== null) && (
          <span>
            <code class="role" data-colour={1} data-role={1}>
              {inNotation("%x")}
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

interface BandProps {
  columns: AlignedColumn[];
  rowCount: number;
  breaksAt: number | null;
}

function Band({ columns, rowCount, breaksAt }: BandProps): JSX.Element {
  const rows = Array.from({ length: rowCount }, (_, row) => row);
  return (
    <table>
      <thead>
        <tr>
          {columns.map((column) => (
            <th scope="col" class="token-global" title={`@${column.function}`}>
              <span>{inNotation(`@${column.function}`)}</span>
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
              <Cell line={lines[row]} />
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
  );
}

function Cell({ line }: { line: AlignedLine | undefined }): JSX.Element {
  if (!line) return <td />;
  return (
    <td data-lit={comesFrom(line, litCLine.value) || undefined} onPointerLeave={pointAtNothing}>
      {line.words.map((word) => (
        <Word word={word} line={line} />
      ))}
      <span class="token-note">{noteOf(line.notes)}</span>
    </td>
  );
}

function Word({ word: { token, role }, line }: { word: AlignedWord; line: AlignedLine }): JSX.Element {
  return (
    <span
      class={role === null ? `token-${token.kind}` : "role"}
      data-colour={role === null ? undefined : role % ROLE_COLOURS}
      data-role={role ?? undefined}
      data-differs={token.differs || undefined}
      data-light={useLight(token)}
      onPointerMove={(event) =>
        pointAt({ ...line, tokens: line.words.map((word) => word.token) }, token, event)
      }
      {...hoverHandlers(token)}
    >
      {token.text}
    </span>
  );
}
