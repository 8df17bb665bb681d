// Entering and leaving the presentation, and the keys that a clicker has beside its two arrows.

import { effect, signal } from "@preact/signals";
import { labMode } from "../state/lab-mode.ts";
import { isEmbedded, isPresenting } from "../state/mode.ts";

export const isBlank = signal(false);

export function present(): void {
  if (isEmbedded) return;
  labMode.value = null;
  isPresenting.value = true;
  // The slide works as well in a window, where the browser refuses.
  if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => undefined);
}

export function stopPresenting(): void {
  isPresenting.value = false;
  isBlank.value = false;
  if (document.fullscreenElement) void document.exitFullscreen();
}

// In full screen, the browser keeps Escape to itself.
document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? stopPresenting());

effect(() => {
  document.documentElement.toggleAttribute("data-presenting", isPresenting.value);
});
