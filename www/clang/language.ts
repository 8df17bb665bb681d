// Tells C++ from C by the look of the text.

import type { Language } from "./types.ts";

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;

const SIGNS_OF_CPP = [
  /#\s*include\s*<[^.<>\n]+>/,
  /\w::[\w~]/,
  /\b(?:class|namespace|typename|virtual|constexpr|using)\s+[A-Za-z_]/,
  /\b(?:template|static_cast)\s*</,
  // C takes `auto x = 1.5` for an int.
  /\bauto\s+\w+\s*=/,
];

export function guessLanguage(text: string): Language {
  const code = text.replace(COMMENT_OR_LITERAL, " ");
  return SIGNS_OF_CPP.some((sign) => sign.test(code)) ? "C++" : "C";
}
