// Draws the next step while the user looks at this one, so that stepping need not wait for the worker.

import { afterPaint } from "../after-paint.ts";
import { engine } from "./engine.ts";
import type { Drawing, Program, SceneRequest, View } from "./types.ts";

/** A slower picture is not drawn ahead: it would hold up whatever the user asks for instead. */
const QUICK_MILLISECONDS = 200;

/** A decision that lines up regions, by its index, or else the step itself. */
export interface Alignable {
  decision: number | null;
}

/** All that decides which picture of a run is drawn. */
export interface Order {
  view: View;
  request: SceneRequest;
  /** Where there is one, its regions are drawn in place of the view. */
  alignment: Alignable | undefined;
}

/** The answer may still be on its way. It is nothing if the engine failed. */
let ahead: { program: Program; order: string; answer: Promise<Drawing | undefined> } | undefined;
let cancelWait: (() => void) | undefined;
let wasQuick = true;

async function draw(program: Program, { view, request, alignment }: Order): Promise<Drawing> {
  const start = performance.now();
  const drawing = await (alignment
    ? engine.ask(program, "align", { ...alignment, step: request.step, detail: request.detail })
    : engine.ask(program, "draw", view, request));
  wasQuick = performance.now() - start < QUICK_MILLISECONDS;
  return drawing;
}

function drawAhead(program: Program, order: Order): void {
  ahead = { program, order: JSON.stringify(order), answer: draw(program, order).catch(() => undefined) };
}

export async function drawAndPrepareNext(
  program: Program,
  order: Order,
  next: Order | undefined,
): Promise<Drawing> {
  stopDrawingAhead();
  const isDrawnAhead = ahead?.program === program && ahead.order === JSON.stringify(order);
  const drawing = (isDrawnAhead ? await ahead?.answer : undefined) ?? (await draw(program, order));
  // The picture on screen gets the processor first.
  if (next && wasQuick) cancelWait = afterPaint(() => drawAhead(program, next));
  return drawing;
}

/** The worker holds one run, so a late question about the old program would have it run that again. */
export function stopDrawingAhead(): void {
  cancelWait?.();
}
