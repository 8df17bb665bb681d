// The entry for bundlers, which find the wasm file by its URL in the glue code.

import init from "#engine";

await init();

export * from "./api.ts";
