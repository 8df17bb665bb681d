// The worker's side of the engine. It is the only code of the page that touches the wasm module.

import { expose } from "comlink";
import type { Functions, GraderCalls, Methods } from "./calls.ts";
import type { Program } from "./types.ts";
import * as engine from "./wasm/stepopt.js";

let playground: engine.Playground;

/** The client has checked each call's arguments against its declaration. */
type Call = (...args: unknown[]) => unknown;

const worker = {
  async start(module: WebAssembly.Module): Promise<void> {
    await engine.default({ module_or_path: module });
    playground = new engine.Playground();
  },
  async run({ source, stages, notation, inside, answer }: Program): Promise<unknown> {
    if (!answer) return playground.run(source, stages, notation, inside);
    const { call } = await (await import("./grader.ts")).sandboxFor(answer.kind, answer.text);
    return playground.runAnswer(source, answer.text, call, notation);
  },
  callGrader: async (name: keyof GraderCalls, args: unknown[]) =>
    ((await import("./grader.ts"))[name] as Call)(...args),
  callFunction: (name: keyof Functions, args: unknown[]) => (engine[name] as Call)(...args),
  callMethod: (name: keyof Methods, args: unknown[]) => (playground[name] as Call)(...args),
};

export type EngineWorker = typeof worker;

expose(worker);
