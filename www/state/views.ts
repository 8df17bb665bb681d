// Choosing how the step is shown.

import { batch } from "@preact/signals";
import type { View } from "../engine/types.ts";
import { wantsAlignment } from "./attention.ts";
import { isHeatDismissed } from "./overlay.ts";
import { showsHeat } from "./results.ts";
import { heat, view } from "./workspace.ts";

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
