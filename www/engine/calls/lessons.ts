import { readLesson } from "../wasm/stepopt.js";

export const lessonCalls = { readLesson };
