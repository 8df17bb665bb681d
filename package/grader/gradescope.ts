// The `results.json` that Gradescope reads from an autograder. It is about one student's submission.

import type { Row } from "../grading/table.ts";

function testOf({ file, status, feedback, part }: Row, points: number): object {
  // The student reads this, and must not learn the facts of a program that is meant to be unseen.
  const output = part === 0 ? feedback : "The answer falls short on a program that you have not seen.";
  return {
    name: file,
    name_format: "text",
    status: status === "pass" ? "passed" : "failed",
    score: status === "pass" ? points : 0,
    max_score: points,
    output: `${status}: ${output}`,
    output_format: "text",
  };
}

/** The total is given, since Gradescope would otherwise add up the points of every file that is handed in. */
export function gradescopeResults(rows: Row[], points: number): string {
  const results = {
    score: rows.some(({ status }) => status === "pass") ? points : 0,
    output: rows.length === 0 ? "No answer was found. Hand in a .ll, .js or .txt file." : "",
    output_format: "text",
    tests: rows.map((row) => testOf(row, points)),
  };
  return `${JSON.stringify(results, null, 2)}\n`;
}
