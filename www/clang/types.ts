import type { Place } from "../engine/types.ts";

export type Language = "C" | "C++";

export const LEVELS = ["-O1", "-O2", "-O3", "-Os"] as const;
export type Level = (typeof LEVELS)[number];

export interface Diagnostic {
  severity: "error" | "warning";
  message: string;
  place: Place | null;
}

export interface Compiled {
  /** Null if there are errors. */
  ir: string | null;
  /** What LLVM's passes did, if a level was asked for and there are no errors. */
  log?: string;
  diagnostics: Diagnostic[];
  language: Language;
}

/** The text of each header, by its name. */
export type Headers = Record<string, string>;

/** All that a compile needs. */
export interface Clang {
  module: WebAssembly.Module;
  headers: Headers;
}
