// A step of the engine's build. It is a process of its own, since the other steps do not wait for promises.

import { buildSandbox } from "../sandbox.ts";

await buildSandbox();
