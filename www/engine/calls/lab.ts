import type { AttemptRequest, RunRequest } from "../types.ts";
import { withProfile, withWeights } from "../wasm/stepopt.js";
import { playground } from "./playground.ts";

export const labCalls = {
  check: (step: number) => playground.check(step),
  measure: (request: RunRequest) => playground.measure(request),
  attempt: (request: AttemptRequest) => playground.attempt(request),
  weights: (step: number, block: number) => playground.weights(step, block),
  withWeights: (source: string, branch: number, weights: number[]) => withWeights(source, branch, weights),
  withProfile: (source: string, request: RunRequest) => withProfile(source, request),
};
