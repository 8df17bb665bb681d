// The gallery's examples, and the lessons in IR that the first release had, as the engine reads them.

import { readdirSync, readFileSync } from "node:fs";
import type { Outcome } from "#engine";
import { loadEngine } from "../../scripts/engine.ts";

export const engine = await loadEngine();

function lessonsIn(folder: string) {
  return readdirSync(folder)
    .sort()
    .map((file) => engine.readLesson(readFileSync(`${folder}/${file}`, "utf8"))!);
}

export const examples = lessonsIn("www/examples");
export const lessonsInIr = lessonsIn("www/lessons/released");

export function outlineOf({ source, stages }: (typeof examples)[number]) {
  return (JSON.parse(new engine.Playground().run(source, stages, null, null).json) as Outcome).outline!;
}
