// The types of the calls that `src/web/calls.rs` declares.

import type * as generated from "../../src/web/types";
import type { Json, Playground } from "./types.ts";

/** The calls that need no run. */
export type Functions = typeof generated;

/** The calls about the run that a worker holds. */
export type Methods = Playground;

/** The calls about tasks that need more than the engine. */
export type GraderCalls = typeof import("./grader.ts");

/** A large answer crosses as one string, and its caller gets it parsed. */
type Parsed<T> = T extends Json<infer Content> ? Content : T;

export type Answer<Call extends (...args: never[]) => unknown> = Promise<Parsed<ReturnType<Call>>>;

export function parsed(answer: unknown): unknown {
  const isJson = typeof answer === "object" && answer !== null && "json" in answer;
  return isJson ? JSON.parse(answer.json as string) : answer;
}
