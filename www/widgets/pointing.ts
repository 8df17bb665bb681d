// What happens while the pointer is on a line of a picture, whichever view shows it.

import type { Token } from "../engine/types.ts";
import { isSameData } from "../state/store.ts";
import { visit } from "../state/visit.ts";
import { dropHint, hintAt, termOf } from "./Hint.tsx";

interface Line {
  tokens: Token[];
  cLines?: number[];
}

/** Lights the line's C, and explains `token` or else the line. */
export function pointAt(line: Line, token: Token | undefined, event: PointerEvent): void {
  const cLines = line.cLines ?? null;
  if (!isSameData(cLines, visit.hoveredCLines.peek())) visit.hoveredCLines.value = cLines;
  hintAt(event.buttons === 0 ? termOf(token, line.tokens) : undefined, event);
}

export function pointAtNothing(): void {
  visit.hoveredCLines.value = null;
  dropHint();
}
