// A table as text, for a teacher's notes, slides and spreadsheets. Whatever a cell holds stays text there.

import { csvOf } from "../../package/grading/csv.ts";
import type { Table } from "../engine/types.ts";

function linesOf({ columns, rows }: Table): string[][] {
  return [columns, ...rows.map(({ cells }) => cells)];
}

function markdownOf(table: Table): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |\n`;
  const escaped = (cell: string): string => cell.replace(/[\\`*_[\]<>|&~$]/g, "\\$&");
  const [head = [], ...body] = linesOf(table).map((cells) => cells.map(escaped));
  return [head, head.map(() => "---"), ...body].map(line).join("");
}

const IN_LATEX: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "∅": "$\\emptyset$",
  "∪": "$\\cup$",
  "∩": "$\\cap$",
  "∧": "$\\wedge$",
  "−": "$-$",
  "×": "$\\times$",
  "⊥": "$\\bot$",
  "⊤": "$\\top$",
  "∞": "$\\infty$",
  "→": "$\\to$",
  "′": "$'$",
  φ: "$\\phi$",
  τ: "$\\tau$",
  "…": "\\dots{}",
};

function latexCell(cell: string): string {
  const escaped = Array.from(cell, (sign) => IN_LATEX[sign] ?? sign.replace(/[{}%&#$_]/, "\\$&")).join("");
  // After the end of a row, a bracket or a star would be read as its option.
  return escaped.replace(/[₀-₉]+/g, (digits) => `$_{${digits.normalize("NFKC")}}$`).replace(/^[[*]/, "{}$&");
}

function latexOf(table: Table): string {
  const [head = "", ...body] = linesOf(table).map((cells) => `${cells.map(latexCell).join(" & ")} \\\\\n`);
  const alignment = "l".repeat(table.columns.length);
  return `\\begin{tabular}{${alignment}}\n${head}\\hline\n${body.join("")}\\end{tabular}\n`;
}

export const TABLE_FORMATS = {
  Markdown: markdownOf,
  LaTeX: latexOf,
  CSV: (table: Table) => csvOf(linesOf(table)),
};
