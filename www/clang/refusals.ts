// The limits on a compile, and what the user is told when clang itself has no answer.

import type { Diagnostic } from "./types.ts";

export const MOST_CHARACTERS = 1_000_000;
export const MOST_SECONDS = 15;

function error(message: string): Diagnostic {
  return { severity: "error", message, place: null };
}

export const tooLong = error(
  `The text is too long to compile here: the limit is ${MOST_CHARACTERS.toLocaleString("en")} characters.`,
);
export const tooSlow = error(
  `clang was stopped after ${MOST_SECONDS} seconds. Look for a macro, a template or a constant that grows without end.`,
);
export const crashed = error(
  "clang crashed or ran out of memory. Look for something that is very large or very deeply nested.",
);
