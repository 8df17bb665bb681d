// Starts a QuickJS of its own for one script. `scripts/sandbox.ts` has made its module count every step.

import variant from "@jitl/quickjs-wasmfile-release-sync";
import {
  DefaultIntrinsics,
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
} from "quickjs-emscripten-core";
import { moduleAddress } from "#sandbox";

/** Only Node has it. */
declare const process: { getBuiltinModule(name: "node:fs"): { readFileSync(file: URL): BufferSource } };

export const MEMORY_MEBIBYTES = 32;
const PAGES_PER_MEBIBYTE = 16;
/** With more, the host's own stack could run out first. */
const STACK_BYTES = 64 << 10;
/** QuickJS gets these further steps to stop by itself and name the line. After them, its module traps. */
const RESERVE = 10_000_000;

export interface QuickJs {
  context: QuickJSContext;
  /** Sets how many more steps the script may take. */
  allow(steps: number): void;
  isOutOfSteps(): boolean;
  isOutOfMemory(): boolean;
}

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  if (moduleAddress.protocol === "file:")
    return WebAssembly.compile(process.getBuiltinModule("node:fs").readFileSync(moduleAddress));
  return WebAssembly.compile(await (await fetch(moduleAddress)).arrayBuffer());
}

/** No script shares memory with another, so none can change another's verdict. */
export async function startQuickJs(): Promise<QuickJs> {
  compiled ??= compile();
  const module = await compiled.catch((cause: unknown) => {
    compiled = undefined;
    throw new Error("The sandbox for scripts could not be loaded.", { cause });
  });

  // QuickJS's own limit on memory does not hold, so it gets all that it may have at the start.
  const pages = MEMORY_MEBIBYTES * PAGES_PER_MEBIBYTE;
  const wasmMemory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  let isFull = false;
  wasmMemory.grow = () => {
    isFull = true;
    throw new RangeError("the memory is full");
  };

  let fuel = { value: 0 };
  const instantiateWasm = async (
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance) => void,
  ): Promise<WebAssembly.Exports> => {
    const instance = await WebAssembly.instantiate(module, imports);
    fuel = instance.exports.fuel as typeof fuel;
    receive(instance);
    return instance.exports;
  };
  const emscriptenModule = { instantiateWasm, print: () => undefined, printErr: () => undefined };
  const quickJs = await newQuickJSWASMModuleFromVariant(
    newVariant(variant, { wasmMemory, emscriptenModule }),
  );

  const isOutOfSteps = (): boolean => fuel.value < RESERVE;
  const runtime = quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES });
  runtime.setInterruptHandler(() => isFull || isOutOfSteps());
  return {
    // It has no files, network or timers to begin with, and without `Date` no clock.
    context: runtime.newContext({ intrinsics: { ...DefaultIntrinsics, Date: false } }),
    allow: (steps) => (fuel.value = steps + RESERVE),
    isOutOfSteps,
    isOutOfMemory: () => isFull,
  };
}
