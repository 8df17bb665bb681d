// The entry for Node, which cannot fetch a file.

import { readFileSync } from "node:fs";
import { initSync } from "#engine";

initSync({ module: readFileSync(new URL("../www/engine/wasm/stepopt_bg.wasm", import.meta.url)) });

export * from "./api.ts";
