// Draws the next step while the user looks at this one, so that stepping need not wait for the worker.

import { engine } from "./engine.ts";
import type { Drawing, Program, SceneRequest, View } from "./types.ts";

/** A slower picture is not drawn ahead: it would hold up whatever the user asks for instead. */
const QUICK_MILLISECONDS = 50;
/** The picture on screen gets the processor first. */
const PAUSE_MILLISECONDS = 100;

let ahead: { program: Program; question: string; drawing: Drawing } | undefined;
let timer: number | undefined;

export async function drawWithForesight(
  program: Program,
  view: View,
  request: SceneRequest,
): Promise<Drawing> {
  clearTimeout(timer);
  const start = performance.now();
  const known =
    ahead?.program === program && ahead.question === JSON.stringify([view, request]) ? ahead : undefined;
  const drawing = known?.drawing ?? (await engine.draw(program, view, request));
  const next = { ...request, step: request.step + 1 };
  const drawAhead = (): void =>
    void engine.draw(program, view, next).then(
      (drawing) => (ahead = { program, question: JSON.stringify([view, next]), drawing }),
      () => undefined,
    );
  if (performance.now() - start < QUICK_MILLISECONDS) timer = setTimeout(drawAhead, PAUSE_MILLISECONDS);
  return drawing;
}

/** The worker holds one run, so a late question about the old program would have it run that again. */
export function stopForesight(): void {
  clearTimeout(timer);
}
