// The worker's one playground. This folder is the only code of the page that touches the wasm module.

import init, { Playground } from "../wasm/stepopt.js";

export let playground: Playground;

export async function start(): Promise<void> {
  await init();
  playground = new Playground();
}
