// The built engine, for what runs in Node.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

export type Engine = typeof import("#engine");

/** It is loaded when asked for, since the build may only just have written it. */
export async function loadEngine(): Promise<Engine> {
  const engine = (await import(pathToFileURL("www/engine/wasm/stepopt.js").href)) as Engine;
  engine.initSync({ module: readFileSync("www/engine/wasm/stepopt_bg.wasm") });
  return engine;
}
