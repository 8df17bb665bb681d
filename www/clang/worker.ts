// The worker in which clang runs, so that the page stays alive and can stop it.

import { expose } from "comlink";
import headers from "virtual:clang-headers";
import { translate } from "./translate.ts";
import type { Level } from "./types.ts";

const worker = {
  /** It answers once the worker's script has arrived. */
  ready: () => true,
  translate: (module: WebAssembly.Module, text: string, level?: Level) =>
    translate({ module, headers }, text, level),
};

export type ClangWorker = typeof worker;

expose(worker);
