// A mark has a word and a sign as well as a colour, so that colour never carries it alone.

import type { Mark } from "../engine/types.ts";

export const MARKS: Record<Mark, { word: string; sign: string }> = {
  kept: { word: "", sign: "" },
  added: { word: "new", sign: "+" },
  removed: { word: "removed", sign: "−" },
  changed: { word: "changed", sign: "~" },
  moved: { word: "moved", sign: "↕" },
  cloned: { word: "copy", sign: "»" },
};
