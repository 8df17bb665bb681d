// Names the cause where clang's own message would leave a student guessing.

import type { Headers } from "./types.ts";

const MISSING_HEADER = /^'(.*)' file not found$/;
const STRAY_CHARACTER = /^(?:unexpected )?character (?:'.' )?<?U\+([0-9A-F]{4})>?/u;

/** What slides and word processors put in the place of C's characters. */
const TYPOGRAPHY = [
  { characters: "“”„", name: "a curly quote", plain: '"' },
  { characters: "‘’", name: "a curly quote", plain: "'" },
  { characters: "–—−", name: "a typographic dash", plain: "-" },
  { characters: "≤", name: "a mathematical sign", plain: "<=" },
  { characters: "≥", name: "a mathematical sign", plain: ">=" },
  { characters: "≠", name: "a mathematical sign", plain: "!=" },
  { characters: "×", name: "a mathematical sign", plain: "*" },
];

function aboutMissing(header: string, headers: Headers): string {
  if (!header.includes(".") || header.startsWith("bits/stdc++"))
    return `<${header}> is not here: C++ compiles without its library. C's is here, so <cstdio> gives printf.`;
  const known = Object.keys(headers).filter((name) => /^[a-z].*\.h$/.test(name));
  return `${header} is not here. A program is one file, and may include these: ${known.sort().join(", ")}.`;
}

function aboutStray(character: string): string | undefined {
  const found = TYPOGRAPHY.find(({ characters }) => characters.includes(character));
  return found && `${character} is ${found.name}, as slides have them. Type ${found.plain} in its place.`;
}

export function reword(message: string, headers: Headers): string {
  const header = MISSING_HEADER.exec(message)?.[1];
  if (header !== undefined) return aboutMissing(header, headers);
  const code = STRAY_CHARACTER.exec(message)?.[1];
  return (code === undefined ? undefined : aboutStray(String.fromCharCode(parseInt(code, 16)))) ?? message;
}
