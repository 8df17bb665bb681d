// The files of the npm package that holds clang. Its JavaScript is not used.

import { readFileSync } from "node:fs";
import { join } from "node:path";

const FOLDER = "node_modules/@yowasp/clang";

/** LLVM's tools, as one WASI command. */
export const MODULE_FILE = join(FOLDER, "gen/llvm.core.wasm");
/** A tar file that has clang's own headers among much else. */
export const RESOURCES_FILE = join(FOLDER, "gen/llvm-resources.tar");

export function packageVersion(): string {
  return (JSON.parse(readFileSync(join(FOLDER, "package.json"), "utf8")) as { version: string }).version;
}
