// The page's clang in Node, for the examples and the tests.

import { readFileSync } from "node:fs";
import { translate } from "../../www/clang/translate.ts";
import type { Clang, Compiled } from "../../www/clang/types.ts";
import { gatherHeaders } from "./headers.ts";
import { MODULE_FILE } from "./package.ts";

let clang: Clang | undefined;

export function compile(text: string): Compiled {
  clang ??= { module: new WebAssembly.Module(readFileSync(MODULE_FILE)), headers: gatherHeaders() };
  return translate(clang, text);
}
