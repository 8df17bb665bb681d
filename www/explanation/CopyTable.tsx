import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Table } from "../engine/types.ts";
import { notify } from "../state/notices.ts";
import { copy } from "../widgets/CopyField.tsx";
import { TABLE_FORMATS } from "./table-formats.ts";

export function CopyTable({ table }: { table: Table }): JSX.Element {
  const [copied, setCopied] = useState<{ table: Table; format: string }>();
  const copyAs = async (format: string, text: string): Promise<void> => {
    if (await copy(text)) setCopied({ table, format });
    else notify("The browser did not allow the table to be copied.");
  };
  return (
    <p class="copy-table soft" role="group" aria-label="Copy the table">
      <span role="status">{copied?.table === table ? `Copied as ${copied.format}.` : "Copy as"}</span>
      {Object.entries(TABLE_FORMATS).map(([format, write]) => (
        <button key={format} class="button" onClick={() => void copyAs(format, write(table))}>
          {format}
        </button>
      ))}
    </p>
  );
}
