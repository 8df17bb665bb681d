// The worker's one playground. This folder is the only code of the page that touches the wasm module.

import init, { Playground } from "../wasm/stepopt.js";

export let playground: Playground;

export async function start(module: WebAssembly.Module): Promise<void> {
  await init({ module_or_path: module });
  playground = new Playground();
}
