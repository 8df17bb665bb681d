// The worker's side of the engine.

import { expose } from "comlink";
import { exportCalls } from "./calls/exports.ts";
import { labCalls } from "./calls/lab.ts";
import { lessonCalls } from "./calls/lessons.ts";
import { pictureCalls } from "./calls/pictures.ts";
import { start } from "./calls/playground.ts";

const calls = { start, ...pictureCalls, ...labCalls, ...lessonCalls, ...exportCalls };

export type EngineCalls = typeof calls;

expose(calls);
