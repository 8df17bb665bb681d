// The worker in which clang runs, so that the page stays alive and can stop it.

import { expose } from "comlink";
import headers from "virtual:clang-headers";
import { translate } from "./translate.ts";

const worker = {
  /** It answers once the worker's script has arrived. */
  ready: () => true,
  translate: (module: WebAssembly.Module, text: string) => translate({ module, headers }, text),
};

export type ClangWorker = typeof worker;

expose(worker);
