// The worker's side of the engine. It is the only code of the page that touches the wasm module.

import { expose } from "comlink";
import type { Functions, Methods } from "./calls.ts";
import * as engine from "./wasm/stepopt.js";

let playground: engine.Playground;

/** The client has checked each call's arguments against its declaration. */
type Call = (...args: unknown[]) => unknown;

const worker = {
  async start(module: WebAssembly.Module): Promise<void> {
    await engine.default({ module_or_path: module });
    playground = new engine.Playground();
  },
  callFunction: (name: keyof Functions, args: unknown[]) => (engine[name] as Call)(...args),
  callMethod: (name: keyof Methods, args: unknown[]) => (playground[name] as Call)(...args),
};

export type EngineWorker = typeof worker;

expose(worker);
