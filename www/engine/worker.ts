// The worker's side of the engine: the only code that touches the wasm module.

import { expose } from "comlink";
import type {
  AlignmentRequest,
  AttemptRequest,
  RunRequest,
  Drawing,
  Link,
  Program,
  SceneRequest,
  StepAnchor,
  View,
} from "./types.ts";
import init, {
  catalog,
  chooseDump,
  decodeFile,
  decodeLink,
  encodeLink,
  Playground,
  readLesson,
  withProfile,
  withWeights,
} from "./wasm/stepopt.js";

let playground: Playground;

const calls = {
  async start(): Promise<void> {
    await init();
    playground = new Playground();
  },
  catalog,
  chooseDump,
  decodeFile,
  readLesson,
  encodeLink: (link: Link) => encodeLink(link),
  decodeLink,
  run: ({ source, stages }: Program) => playground.run(source, stages),
  findStep: (anchor: StepAnchor) => playground.findStep(anchor),
  align: (request: AlignmentRequest): Drawing => ({ view: "aligned", table: playground.alignment(request) }),
  check: (step: number) => playground.check(step),
  measure: (request: RunRequest) => playground.measure(request),
  attempt: (request: AttemptRequest) => playground.attempt(request),
  weights: (step: number, block: number) => playground.weights(step, block),
  withWeights: (source: string, branch: number, weights: number[]) => withWeights(source, branch, weights),
  withProfile: (source: string, request: RunRequest) => withProfile(source, request),
  draw(view: View, request: SceneRequest): Drawing {
    switch (view) {
      case "graph":
        return { view, scene: playground.scene(request) };
      case "sides":
        return { view, sides: playground.sides(request) };
      case "text":
        return { view, diff: playground.textDiff(request) };
    }
  },
};

export type EngineCalls = typeof calls;

expose(calls);
