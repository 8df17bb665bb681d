// Entering and leaving the presentation, and the keys that a clicker has beside its two arrows.

import { effect } from "@preact/signals";
import { isEmbedded } from "../state/mode.ts";
import { person } from "../state/person.ts";

export function present(): void {
  if (isEmbedded) return;
  person.labMode.value = null;
  person.isPresenting.value = true;
  // The slide works as well in a window, where the browser refuses.
  if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => undefined);
}

export function stopPresenting(): void {
  person.isPresenting.value = false;
  person.isBlank.value = false;
  if (document.fullscreenElement) void document.exitFullscreen();
}

// In full screen, the browser keeps Escape to itself.
document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? stopPresenting());

effect(() => {
  document.documentElement.toggleAttribute("data-presenting", person.isPresenting.value);
});
