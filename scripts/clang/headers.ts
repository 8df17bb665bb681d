// Gathers the headers that a program may include.
//
// The package's C library is WASI's, whose sizes, error numbers and symbols are not those of x86-64 Linux.
// So only the compiler's own headers come from there, and the library's are in www/clang/include/.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseTar } from "nanotar";
import type { Headers } from "../../www/clang/types.ts";
import { RESOURCES_FILE } from "./package.ts";

export const LIBRARY_FOLDER = "www/clang/include";

const COMPILERS_OWN =
  /^(?:\.\/)?include\/((?:__)?(?:float|iso646|limits|stdalign|stdarg|stdbool|stddef|stdnoreturn)(?:_\w+)?\.h)$/;

function compilerHeaders(): Headers {
  const files = parseTar(readFileSync(RESOURCES_FILE), { filter: ({ name }) => COMPILERS_OWN.test(name) });
  return Object.fromEntries(files.map(({ name, text }) => [name.replace(COMPILERS_OWN, "$1"), text]));
}

function libraryHeaders(): Headers {
  const read = (name: string): string => readFileSync(join(LIBRARY_FOLDER, name), "utf8");
  return Object.fromEntries(readdirSync(LIBRARY_FOLDER).map((name) => [name, read(name)]));
}

/** The macros of <inttypes.h>, such as PRId64 and SCNu8. */
function formatMacros(): string {
  const typesByLength = {
    hh: ["8", "LEAST8", "FAST8"],
    h: ["16", "LEAST16"],
    "": ["32", "LEAST32"],
    l: ["64", "LEAST64", "FAST16", "FAST32", "FAST64", "MAX", "PTR"],
  };
  let text = "";
  for (const [length, types] of Object.entries(typesByLength))
    for (const type of types)
      for (const letter of "diouxX") {
        // What is narrower than an int reaches printf as an int.
        text += `#define PRI${letter}${type} "${length === "l" ? length : ""}${letter}"\n`;
        if (letter !== "X") text += `#define SCN${letter}${type} "${length}${letter}"\n`;
      }
  return text;
}

/** C++'s names for C's headers, such as <cstdio>. A function of C is the same one in whichever namespace it is declared. */
function cppHeaders(): Headers {
  const wrap = (name: string, inStd: string): [string, string] => [
    `c${name}`,
    `#include <stddef.h>
#include <${name}.h>
namespace std {
typedef ::size_t size_t;
typedef ::ptrdiff_t ptrdiff_t;
${inStd}
}
`,
  ];
  const declaring = ["ctype", "inttypes", "math", "stdint", "stdio", "stdlib", "string", "time"];
  const others = ["assert", "errno", "float", "limits", "stdarg", "stddef"];
  return Object.fromEntries([
    ...declaring.map((name) => wrap(name, `#include <${name}.h>`)),
    ...others.map((name) => wrap(name, "")),
  ]);
}

export function gatherHeaders(): Headers {
  return { ...compilerHeaders(), ...libraryHeaders(), "__formats.h": formatMacros(), ...cppHeaders() };
}
