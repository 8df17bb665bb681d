// Choosing how the step is shown.

import { batch } from "@preact/signals";
import type { Analysis, View } from "../engine/types.ts";
import { wantsAlignment } from "./attention.ts";
import { findings } from "./blocks.ts";
import { isHeatDismissed, visits } from "./overlay.ts";
import { showsHeat } from "./results.ts";
import { analysis, heat, view } from "./workspace.ts";

export function chooseView(chosen: View | "aligned"): void {
  batch(() => {
    wantsAlignment.value = chosen === "aligned";
    if (chosen !== "aligned") view.value = chosen;
  });
}

export function toggleHeat(): void {
  const wasShown = showsHeat.value;
  batch(() => {
    heat.value = !wasShown;
    isHeatDismissed.value = wasShown;
  });
}

export function chooseOverlay(chosen: Analysis | "heat" | null): void {
  batch(() => {
    heat.value = chosen === "heat";
    isHeatDismissed.value = chosen !== "heat";
    analysis.value = chosen === "heat" ? null : chosen;
    visits.value = null;
  });
}

/** Makes or takes back a visit of an iterating analysis. From the fixed point, forwards is a fresh start. */
export function iterate(by: 1 | -1): void {
  const total = findings.value?.iteration?.total;
  if (total === undefined) return;
  const done = Math.min(visits.value ?? total, total) + by;
  visits.value = done > total ? 0 : Math.max(done, 0);
}
