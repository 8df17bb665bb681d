// Turns C or C++ into IR. The page's worker and Node both call this.

import { readDiagnostics } from "./diagnostics.ts";
import { guessLanguage } from "./language.ts";
import { runClang } from "./process.ts";
import { crashed } from "./refusals.ts";
import type { Clang, Compiled, Language, Level } from "./types.ts";

function translateAs(clang: Clang, text: string, language: Language): Compiled {
  const { status, stdout, stderr } = runClang(clang, text, language);
  const diagnostics = readDiagnostics(stderr, text, clang.headers);
  if (status === 0) return { ir: stdout, diagnostics, language };
  const isExplained = status !== "crashed" && diagnostics.some(({ severity }) => severity === "error");
  return { ir: null, diagnostics: isExplained ? diagnostics : [...diagnostics, crashed], language };
}

/** How far clang came before its first error. */
function understood({ diagnostics }: Compiled): number {
  const error = diagnostics.find(({ severity }) => severity === "error");
  return error ? (error.place?.line ?? 0) : Infinity;
}

/** Where the guess at the language fails, the other is taken if clang understands more of the text in it. */
function translateEither(clang: Clang, text: string): Compiled {
  const guessed = translateAs(clang, text, guessLanguage(text));
  if (guessed.ir !== null || guessed.diagnostics.includes(crashed)) return guessed;
  const other = translateAs(clang, text, guessed.language === "C" ? "C++" : "C");
  return understood(other) > understood(guessed) ? other : guessed;
}

export function translate(clang: Clang, text: string, level?: Level): Compiled {
  const compiled = translateEither(clang, text);
  if (compiled.ir === null || !level) return compiled;
  const { status, stderr } = runClang(clang, text, compiled.language, level);
  return status === 0 ? { ...compiled, log: stderr } : { ...compiled, ir: null, diagnostics: [crashed] };
}
