// Opening and closing the Run panel and Try it.

import { type LabMode, person } from "./person.ts";

export function toggleLabMode(mode: LabMode): void {
  person.labMode.value = person.labMode.value === mode ? null : mode;
}
