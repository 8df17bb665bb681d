// A second engine, for all but the picture on screen, so that stepping and typing never wait.
// The engine is deterministic, so both workers give the same things the same ids.

import { Client } from "./client.ts";
import type { Calls } from "./connection.ts";
import type { AttemptRequest, Drawing, Program, RunRequest, SceneRequest, View } from "./types.ts";

const { call, callAbout } = new Client();

let lastCall: Promise<unknown> = Promise.resolve();

/** Calls about different programs must not overlap. */
function inTurn<T>(program: Program, ask: (calls: Calls) => Promise<T>): Promise<T> {
  const answer = lastCall.then(() => callAbout(program, ask));
  lastCall = answer.catch(() => undefined);
  return answer;
}

export const laboratory = {
  remedy: (program: Program, decision: number) => inTurn(program, (calls) => calls.remedy(decision)),
  search: (program: Program, step: number, query: string, near: string) =>
    inTurn(program, (calls) => calls.search(step, query, near)),
  draw: (program: Program, view: View, request: SceneRequest) =>
    inTurn<Drawing>(program, (calls) => calls.draw(view, request)),
  moduleText: (program: Program, step: number) => inTurn(program, (calls) => calls.moduleText(step)),
  dot: (program: Program, step: number, functions: string[]) =>
    inTurn(program, (calls) => calls.dot(step, functions)),
  check: (program: Program, step: number) => inTurn(program, (calls) => calls.check(step)),
  measure: (program: Program, request: RunRequest) => inTurn(program, (calls) => calls.measure(request)),
  attempt: (program: Program, request: AttemptRequest) => inTurn(program, (calls) => calls.attempt(request)),
  weights: (program: Program, step: number, block: number) =>
    inTurn(program, (calls) => calls.weights(step, block)),
  withWeights: (source: string, branch: number, weights: number[]) =>
    call((calls) => calls.withWeights(source, branch, weights)),
  withProfile: (source: string, request: RunRequest) => call((calls) => calls.withProfile(source, request)),
};
