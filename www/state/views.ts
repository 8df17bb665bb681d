// Choosing how the step is shown.

import { batch } from "@preact/signals";
import type { Analysis, View } from "../engine/types.ts";
import { doc } from "./document.ts";
import { notation } from "./notation.ts";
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
  });
}
