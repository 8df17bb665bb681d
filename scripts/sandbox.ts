// Builds the sandbox for scripts: a QuickJS that counts its steps, and the code that runs inside it.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "vite";
import { fail, say } from "./shell.ts";
import { cargoTargetFolder } from "./toolchain.ts";

const GENERATED = "www/engine/wasm";

/**
 * QuickJS only counts the steps of its interpreter, and so would not stop a loop whose time goes into `indexOf` or
 * `repeat`. Here every call, return and turn of a loop in the module itself takes one from the global `fuel`, and the
 * module traps at zero. So a limit is the same on every machine, and needs no clock.
 */
async function metered(original: Uint8Array): Promise<Uint8Array> {
  const { default: binaryen } = await import("binaryen");
  const module = binaryen.readBinary(original);
  const { BulkMemory, BulkMemoryOpt, MutableGlobals, NontrappingFPToInt, SignExt } = binaryen.Features;
  const features = [BulkMemory, BulkMemoryOpt, MutableGlobals, NontrappingFPToInt, SignExt].reduce(
    (a, b) => a | b,
  );
  module.setFeatures(features);
  // The first pass gathers all copies and fills of memory in two functions. The second calls a third at each step.
  module.runPasses(["llvm-memory-copy-fill-lowering", "log-execution"]);
  module.setFeatures(features);
  const { i32, global, local, memory } = module;
  module.addGlobal("fuel", binaryen.i32, true, i32.const(2 ** 31 - 1));
  module.addGlobalExport("fuel", "fuel");
  const fuel = (): number => global.get("fuel", binaryen.i32);
  const spend = (steps: number): number[] => [
    global.set("fuel", i32.sub(fuel(), steps)),
    module.if(i32.lt_s(fuel(), i32.const(0)), module.unreachable()),
  ];
  const redefine = (name: string, parameters: number, body: number[]): void => {
    module.removeFunction(name);
    const types = binaryen.createType(Array<number>(parameters).fill(binaryen.i32));
    module.addFunction(name, types, binaryen.none, [], module.block(null, body));
  };
  const parameter = (index: number): number => local.get(index, binaryen.i32);
  // A copy is one instruction however long it is, so it costs a step for every 32 bytes.
  const spendOnBytes = (): number[] => spend(i32.shr_u(parameter(2), i32.const(5)));
  redefine("log_execution", 1, spend(i32.const(1)));
  redefine("__memory_copy", 3, [...spendOnBytes(), memory.copy(parameter(0), parameter(1), parameter(2))]);
  redefine("__memory_fill", 3, [...spendOnBytes(), memory.fill(parameter(0), parameter(1), parameter(2))]);
  binaryen.setAlwaysInlineMaxSize(16);
  module.runPasses([
    "inlining",
    "simplify-locals",
    "vacuum",
    "merge-blocks",
    "remove-unused-names",
    "reorder-locals",
  ]);
  if (!module.validate()) fail("the metered QuickJS is not valid");
  return module.emitBinary();
}

/** Metering takes some seconds, so the result is kept under the hash of what went into it. */
async function meteredQuickJs(): Promise<Uint8Array> {
  const original = readFileSync(
    createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm"),
  );
  const hash = createHash("sha256").update(original).update(readFileSync("scripts/sandbox.ts")).digest("hex");
  const kept = join(cargoTargetFolder(), "metered", hash);
  if (existsSync(kept)) return readFileSync(kept);
  say("Making QuickJS count its steps");
  const bytes = await metered(original);
  mkdirSync(join(kept, ".."), { recursive: true });
  writeFileSync(kept, bytes);
  return bytes;
}

/** The page and the grader get the very same text, so that a script takes as many steps in each. */
async function insideCode(): Promise<string> {
  const lib = { entry: "package/sandbox/inside/main.ts", name: "inside", formats: ["iife" as const] };
  const built = await build({
    configFile: false,
    logLevel: "warn",
    build: { lib, write: false, target: "es2023" },
  });
  const [bundle] = [built].flat();
  const code =
    bundle && "output" in bundle ? bundle.output[0].code : fail("the sandbox's code was not built");
  return `(() => {${code};return inside.serve;})()`;
}

export async function buildSandbox(): Promise<void> {
  writeFileSync(join(GENERATED, "quickjs.wasm"), await meteredQuickJs());
  const address = 'export const moduleAddress = new URL("quickjs.wasm", import.meta.url);';
  writeFileSync(
    join(GENERATED, "sandbox.js"),
    `${address}\nexport const insideCode = ${JSON.stringify(await insideCode())};\n`,
  );
  writeFileSync(
    join(GENERATED, "sandbox.d.ts"),
    "export const moduleAddress: URL;\nexport const insideCode: string;\n",
  );
}
