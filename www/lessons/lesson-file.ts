// Writes the document as a lesson file, which opens again with its C and its pipeline.

import { engine } from "../engine/engine.ts";
import { link } from "../state/document.ts";
import { lesson } from "./lesson.ts";

export async function lessonFile(): Promise<string> {
  const { source, c, stages } = link.value;
  const { title = "", watch = "", exercise = "", notes = [] } = lesson.value ?? {};
  const fields = [
    ["title", title || "My lesson"],
    ["pipeline", await engine.call("printPipeline", stages)],
    ...[
      ["watch", watch],
      ["try", exercise],
    ].filter(([, text]) => text !== ""),
    ...notes.map(([place, text]) => [`note ${place}`, text]),
  ];
  // A header that the user has written stays word for word.
  const hasHeader = (await engine.call("lessonHeader", source)) !== "";
  const header = hasHeader ? "" : `${fields.map((field) => `; ${field.join(": ")}\n`).join("")}\n`;
  return engine.call("joinLesson", header + source, c);
}
