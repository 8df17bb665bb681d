// A second engine, for all that runs the program, so that stepping and typing never wait for a run.
// The engine is deterministic, so both workers give the same things the same ids.

import { Client } from "./client.ts";
import type { Calls } from "./connection.ts";
import type { AttemptRequest, Program, RunRequest } from "./types.ts";

const { call, callAbout } = new Client();

let lastCall: Promise<unknown> = Promise.resolve();

/** Calls about different programs must not overlap. */
function inTurn<T>(program: Program, ask: (calls: Calls) => Promise<T>): Promise<T> {
  const answer = lastCall.then(() => callAbout(program, ask));
  lastCall = answer.catch(() => undefined);
  return answer;
}

export const laboratory = {
  check: (program: Program, step: number) => inTurn(program, (calls) => calls.check(step)),
  measure: (program: Program, request: RunRequest) => inTurn(program, (calls) => calls.measure(request)),
  attempt: (program: Program, request: AttemptRequest) => inTurn(program, (calls) => calls.attempt(request)),
  weights: (program: Program, step: number, block: number) =>
    inTurn(program, (calls) => calls.weights(step, block)),
  withWeights: (source: string, branch: number, weights: number[]) =>
    call((calls) => calls.withWeights(source, branch, weights)),
  withProfile: (source: string, request: RunRequest) => call((calls) => calls.withProfile(source, request)),
};
