// Draws the next step while the user looks at this one, so that stepping need not wait for the worker.

import { engine } from "./engine.ts";
import type { Drawing, Program, SceneRequest, View } from "./types.ts";

/** A slower picture is not drawn ahead: it would hold up whatever the user asks for instead. */
const QUICK_MILLISECONDS = 200;
/** The picture on screen gets the processor first. */
const PAUSE_MILLISECONDS = 100;

/** The answer may still be on its way. It is nothing if the engine failed. */
let ahead: { program: Program; question: string; answer: Promise<Drawing | undefined> } | undefined;
let timer: number | undefined;
let wasQuick = true;

async function draw(program: Program, view: View, request: SceneRequest): Promise<Drawing> {
  const start = performance.now();
  const drawing = await engine.ask(program, "draw", view, request);
  wasQuick = performance.now() - start < QUICK_MILLISECONDS;
  return drawing;
}

function drawAhead(program: Program, view: View, request: SceneRequest): void {
  const answer = draw(program, view, request).catch(() => undefined);
  ahead = { program, question: JSON.stringify([view, request]), answer };
}

export async function drawAndPrepareNext(
  program: Program,
  view: View,
  request: SceneRequest,
): Promise<Drawing> {
  stopDrawingAhead();
  const isDrawnAhead = ahead?.program === program && ahead.question === JSON.stringify([view, request]);
  const drawing = (isDrawnAhead ? await ahead?.answer : undefined) ?? (await draw(program, view, request));
  const next = { ...request, step: request.step + 1 };
  if (wasQuick) timer = setTimeout(() => drawAhead(program, view, next), PAUSE_MILLISECONDS);
  return drawing;
}

/** The worker holds one run, so a late question about the old program would have it run that again. */
export function stopDrawingAhead(): void {
  clearTimeout(timer);
}
