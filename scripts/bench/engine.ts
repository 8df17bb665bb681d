// The page's engine in Node, loaded once it has been built.

import { readFileSync } from "node:fs";

export type Engine = typeof import("#engine");

let instances = 0;

/** A new instance each time, with a memory of its own. */
export async function freshEngine(): Promise<{ engine: Engine; memory: WebAssembly.Memory }> {
  const glue = import.meta.resolve("#engine");
  const engine = (await import(`${glue}?${instances++}`)) as Engine;
  const { memory } = engine.initSync({ module: readFileSync(new URL("stepopt_bg.wasm", glue)) });
  return { engine, memory };
}
