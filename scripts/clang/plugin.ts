// Puts clang into the built site, under clang/, and serves it from there in development.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";
import { gatherHeaders } from "./headers.ts";
import { MODULE_FILE, packageVersion } from "./package.ts";

export const CLANG_FOLDER = "clang";

/** Packing takes several seconds, so its result is kept. */
function packedModule(): { path: string; bytes: Buffer } {
  const file = join("node_modules/.cache/stepopt", `clang-${packageVersion()}.wasm.gz`);
  if (!existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true });
    // An interrupted build must not leave half a file under that name.
    writeFileSync(`${file}.part`, gzipSync(readFileSync(MODULE_FILE)));
    renameSync(`${file}.part`, file);
  }
  const bytes = readFileSync(file);
  const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 12);
  return { path: `${CLANG_FOLDER}/clang-${hash}.wasm.gz`, bytes };
}

function virtualModule(name: string, code: () => string): Plugin {
  return {
    name,
    resolveId: (id) => (id === name ? `\0${name}` : undefined),
    load: (id) => (id === `\0${name}` ? code() : undefined),
  };
}

/** The worker's bundle needs this one. `www/clang/virtual.d.ts` declares both modules. */
export function clangHeaders(): Plugin {
  return virtualModule("virtual:clang-headers", () => `export default ${JSON.stringify(gatherHeaders())};`);
}

export function clang(): Plugin {
  const { path, bytes } = packedModule();
  const facts = `export const path = "${path}";
    export const packedBytes = ${bytes.length};
    export const unpackedBytes = ${statSync(MODULE_FILE).size};`;
  return {
    ...virtualModule("virtual:clang", () => facts),
    configureServer(server) {
      server.middlewares.use(`/${path}`, (_, response) => response.end(bytes));
    },
    generateBundle() {
      const notices = readFileSync("www/clang/licenses.md");
      this.emitFile({ type: "asset", fileName: path, source: bytes });
      this.emitFile({ type: "asset", fileName: `${CLANG_FOLDER}/licenses.md`, source: notices });
    },
  };
}
