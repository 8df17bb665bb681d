// CSV in which every cell stays text in a spreadsheet.

/** A formula starts with one of these signs. Where `;` parts the cells, one may also start in the middle of ours. */
const FORMULA_START = /(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠\t\r])/g;

function asText(cell: string): string {
  return /^-?\d+$/.test(cell) ? cell : cell.replace(FORMULA_START, "$1'");
}

export function csvOf(lines: string[][]): string {
  const quoted = (cell: string): string => `"${asText(cell).replaceAll('"', '""')}"`;
  return lines.map((cells) => `${cells.map(quoted).join(",")}\r\n`).join("");
}
