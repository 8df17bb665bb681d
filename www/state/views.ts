// Choosing how the step is shown.

import { batch } from "@preact/signals";
import type { Analysis, View } from "../engine/types.ts";
import { findings } from "./blocks.ts";
import { doc, notation } from "./document.ts";
import { showsHeat } from "./results.ts";

export function chooseView(chosen: View | "aligned"): void {
  batch(() => {
    doc.aligned.value = chosen === "aligned";
    if (chosen !== "aligned") doc.view.value = chosen;
  });
}

export function toggleNotation(): void {
  doc.notation.value = notation.value === "llvm" ? "textbook" : "llvm";
}

export function toggleHeat(): void {
  const wasShown = showsHeat.value;
  batch(() => {
    doc.heat.value = !wasShown;
    doc.heatDismissed.value = wasShown;
  });
}

export function chooseOverlay(chosen: Analysis | "heat" | null): void {
  batch(() => {
    doc.heat.value = chosen === "heat";
    doc.heatDismissed.value = chosen !== "heat";
    doc.analysis.value = chosen === "heat" ? null : chosen;
    doc.visits.value = null;
  });
}

/** Makes or takes back a visit of an iterating analysis. From the fixed point, forwards is a fresh start. */
export function iterate(by: 1 | -1): void {
  const total = findings.value?.iteration?.total;
  if (total === undefined) return;
  const done = Math.min(doc.visits.value ?? total, total) + by;
  doc.visits.value = done > total ? 0 : Math.max(done, 0);
}
