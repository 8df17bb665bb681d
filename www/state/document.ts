// The document: exactly what a link holds. The address, the history entry and the draft are made from it alone.

import { computed } from "@preact/signals";
import { EMPTY_LINK } from "../../src/web/defaults.ts";
import type { Link } from "../engine/types.ts";
import { assign, snapshot, storeOf } from "./store.ts";

/** The browser has taken the name `document`. */
export const doc = storeOf(EMPTY_LINK);

export const link = computed(() => snapshot(doc));

export function linkToInput({ source, c, stages }: Pick<Link, "source" | "c" | "stages">): Link {
  return { ...EMPTY_LINK, source, c, stages };
}

/** The editor knows one kind of line end, and the engine's offsets must be the editor's. */
export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export function replaceDocument(opened: Link): void {
  assign(doc, {
    // A draft is stored as it was written, so it may lack a field that links have gained.
    ...EMPTY_LINK,
    ...opened,
    source: withPlainLineEnds(opened.source),
    c: typeof opened.c === "string" ? withPlainLineEnds(opened.c) : null,
    answer: typeof opened.answer === "string" ? withPlainLineEnds(opened.answer) : null,
    // A new array makes a new program, so every document gets a run of its own.
    stages: [...opened.stages],
  });
}

/** Forgets the choices that point into one run's picture of one step. */
export function forgetPictureChoices(): void {
  doc.alignedDecision.value = null;
}

/** Forgets all the choices that the user has made for the step on screen. */
export function forgetStepChoices(): void {
  forgetPictureChoices();
  assign(doc, { shownFunction: null, aligned: null, heatDismissed: false });
}
