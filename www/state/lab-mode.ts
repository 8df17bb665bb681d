// Whether the Run panel stands in the editor's place, or the user's own attempt in the place of the steps.

import { signal } from "@preact/signals";

type LabMode = "run" | "attempt";

export const labMode = signal<LabMode | null>(null);

export function toggleLabMode(mode: LabMode): void {
  labMode.value = labMode.value === mode ? null : mode;
}
