import { readLesson } from "../wasm/stepopt.js";
import { playground } from "./playground.ts";

export const lessonCalls = { readLesson, remedy: (decision: number) => playground.remedy(decision) };
