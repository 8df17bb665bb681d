import type { JSX } from "preact";
import type { LedgerEntry, LedgerLine, Mention } from "../engine/types.ts";
import { hoverHandlers } from "../viewer/lights.ts";
import { Prose } from "../widgets/Prose.tsx";

interface Props {
  ledger: LedgerEntry;
  onPoint: (instruction: Mention) => void;
}

function signed(amount: number): string {
  return amount < 0 ? `−${-amount}` : String(amount);
}

export function Ledger({ ledger, onPoint }: Props): JSX.Element {
  const line = ({ label, instruction }: LedgerLine, amount: string): JSX.Element => (
    <tr {...hoverHandlers({ id: instruction?.id ?? undefined })}>
      <td>
        {instruction ? (
          <button title={`${label}: ${instruction.text}`} onClick={() => onPoint(instruction)}>
            <code>{instruction.text}</code>
          </button>
        ) : (
          <Prose text={label} />
        )}
      </td>
      <td>{amount}</td>
    </tr>
  );
  // The instructions may be many, and scroll. Their sum, and what is reckoned from it, stay in sight.
  const listEnd = ledger.rows.findLastIndex((row) => row.instruction !== null) + 1;
  const listed = ledger.rows.slice(0, listEnd);
  return (
    <div class="ledger">
      <div class="ledger-rows" tabIndex={0}>
        <table aria-label="Ledger">
          <tbody>{listed.map((row) => line(row, signed(row.amount)))}</tbody>
        </table>
      </div>
      <table aria-label="Total">
        <tbody>
          <tr class="ledger-subtotal">
            <th scope="row">All {listEnd} instructions</th>
            <td>{signed(listed.reduce((sum, row) => sum + row.amount, 0))}</td>
          </tr>
          {ledger.rows.slice(listEnd).map((row) => line(row, signed(row.amount)))}
          {ledger.factors.map((factor) => line({ ...factor, instruction: null, amount: 0 }, `× ${factor.factor}`))}
          <tr class="ledger-total">
            <th scope="row">Total</th>
            <td>{signed(ledger.total)}</td>
          </tr>
          <tr>
            <th scope="row">
              Must be below <code>{ledger.limit.option}</code>
            </th>
            <td>{signed(ledger.limit.amount)}</td>
          </tr>
        </tbody>
      </table>
      <p class="soft">{ledger.basis}</p>
    </div>
  );
}
